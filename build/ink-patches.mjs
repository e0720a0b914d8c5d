// Changes to Ink and its dependencies as they are bundled, for the dashboard and for the tests alike.

/** Ink measures a text with one library and cuts it with another, which takes a Hindi syllable for half its width. */
const CUT_BY_MEASURED_WIDTH = {
  file: 'slice-ansi/tokenize-ansi.js',
  find: 'function getGraphemeWidth(grapheme) {',
  replace: `import stringWidth from 'string-width';
    const getGraphemeWidth = (grapheme) => Math.max(1, stringWidth(grapheme));
    function replacedGraphemeWidth(grapheme) {`,
};

/** A few screens' worth. A cache that reaches it starts again. */
const MOST_TEXTS = 1000;

/** Ink keeps every text that it has measured or cut, and a running clock makes new ones for ever. */
const BOUNDED_CACHES = [
  {
    file: 'ink/build/measure-text.js',
    find: 'cache.set(text, dimensions);',
    replace: `if (cache.size >= ${MOST_TEXTS}) cache.clear(); cache.set(text, dimensions);`,
  },
  { file: 'ink/build/wrap-text.js', find: 'const cache = {};', replace: 'const cache = new Map();' },
  { file: 'ink/build/wrap-text.js', find: '= cache[cacheKey];', replace: '= cache.get(cacheKey);' },
  {
    file: 'ink/build/wrap-text.js',
    find: 'cache[cacheKey] = wrappedText;',
    replace: `if (cache.size >= ${MOST_TEXTS}) cache.clear(); cache.set(cacheKey, wrappedText);`,
  },
];

/**
 * Ink draws a frame by parsing every text into styled cells, and then turning all cells back into text. That is needed
 * only where texts overlap, as a dialog's title does its border. Every other row is its texts with spaces between them.
 */
const joinRows = [
  {
    file: 'ink/build/output.js',
    find: 'class OutputCaches {',
    replace: "import measureText from './measure-text.js'; class OutputCaches {",
  },
  {
    file: 'ink/build/output.js',
    find: '    get() {',
    replace: String.raw`get() {
      const rows = Array.from({ length: this.height }, () => []);
      const clips = [];
      for (const { type, clip, x, y, text, transformers } of this.operations) {
        if (type === 'clip' && clip.x1 !== undefined) return this.getByCells();
        if (type === 'clip') clips.push(clip);
        if (type === 'unclip') clips.pop();
        if (type !== 'write') continue;
        const { y1 = 0, y2 = this.height } = clips.at(-1) ?? {};
        text.split('\n').forEach((line, index) => {
          if (measureText(line).width === 0 || y + index < y1 || y + index >= y2) return;
          rows[y + index]?.push({ x, text: transformers.reduce((all, transform) => transform(all, index), line) });
        });
      }
      return { output: rows.map((texts) => this.join(texts).trimEnd()).join('\n'), height: rows.length };
    }
    join(texts) {
      let [row, end] = ['', 0];
      for (const { x, text } of texts.toSorted((a, b) => a.x - b.x)) {
        if (x < end) return this.overlay(texts);
        row += ' '.repeat(x - end) + text;
        end = x + measureText(text).width;
      }
      return row;
    }
    overlay(texts) {
      const row = new Output({ width: this.width, height: 1 });
      for (const { x, text } of texts) row.write(x, 0, text, { transformers: [] });
      return row.getByCells().output;
    }
    getByCells() {`,
  },
];

/** Printable ASCII, and the dashboard's own glyphs. Each is one character and one cell. */
const ONE_CELL = String.raw`\u0020-\u007E·–‖…‹›←-↓⏎─-▟▸▾○●◆◐✓❯■▲Σ↻`;

/** Only pure ASCII is measured without Unicode's tables, and nearly every row has a glyph. */
const measureGlyphsDirectly = [
  { file: 'string-width/index.js', find: String.raw`/^[\u0020-\u007E]*$/`, replace: `/^[${ONE_CELL}]*$/` },
];

/** For each frame Ink measures every text again, and parses it to drop the codes that are not styles. */
const skipKnownTexts = [
  {
    file: 'ink/build/render-node-to-output.js',
    find: "import widestLine from 'widest-line';",
    replace: "import measureText from './measure-text.js'; const widestLine = (text) => measureText(text).width;",
  },
  {
    file: 'ink/build/sanitize-ansi.js',
    find: '!hasAnsiControlCharacters(text)',
    replace: String.raw`!hasAnsiControlCharacters(text.replace(/\x1b\[\d+m/g, ''))`,
  },
];

const YOGA = 'yoga-layout/dist/binaries/yoga-wasm-base64-esm.js';

/** The compile cache takes only a plain script, which cannot await at its top level. So Yoga is loaded at once. */
const NO_TOP_LEVEL_AWAIT = [
  {
    file: YOGA,
    find: 'if(h.instantiateWasm)try{return h.instantiateWasm(d,\na)}',
    replace: "try{return a(new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(H.split(',')[1],'base64')),d))}",
  },
  { file: YOGA, find: 'return loadYoga.ready', replace: 'return loadYoga' },
  { file: YOGA, find: 'import.meta.url', replace: "''" },
  { file: 'yoga-layout/dist/src/index.js', find: 'await loadYoga()', replace: 'loadYoga()' },
  // These two serve React's developer tools, which need a package that is not installed.
  { file: 'ink/build/reconciler.js', find: "await import('./devtools.js');", replace: '' },
  { file: 'ink/build/reconciler.js', find: 'await loadPackageJson()', replace: '{}' },
];

const ALL_EMOJI = String.raw`/^\p{RGI_Emoji}$/v`;
/** string-width builds the set of all emoji as it loads, which delays the first frame. */
const lazyEmoji = {
  file: 'string-width/index.js',
  find: `= ${ALL_EMOJI};`,
  replace: `= { test(text) { return (this.set ??= ${ALL_EMOJI}).test(text); } };`,
};

/** The first `Intl.Segmenter` loads Unicode's tables, which a screen of plain titles never needs. */
const lazySegmenters = Object.entries({
  'string-width/index.js': 'new Intl.Segmenter()',
  'wrap-ansi/node_modules/string-width/index.js': 'new Intl.Segmenter()',
  'slice-ansi/tokenize-ansi.js': "new Intl.Segmenter(undefined, {granularity: 'grapheme'})",
  '@alcalzone/ansi-tokenize/build/tokenize.js': 'new Intl.Segmenter(undefined, { granularity: "grapheme" })',
}).map(([file, find]) => ({
  file,
  find,
  replace: `{ segment(text) { return (this.real ??= ${find}).segment(text); } }`,
}));

export const INK_PATCHES = [
  lazyEmoji,
  ...lazySegmenters,
  CUT_BY_MEASURED_WIDTH,
  ...BOUNDED_CACHES,
  ...NO_TOP_LEVEL_AWAIT,
  ...joinRows,
  ...measureGlyphsDirectly,
  ...skipKnownTexts,
];
