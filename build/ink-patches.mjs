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
 * Between any two cells, three sets are built to find how their styles differ, and nearly always they do not. With
 * styles shared between neighbours, and one object for all blank cells, a comparison is enough.
 */
const skipEqualStyles = [
  {
    file: 'ink/build/output.js',
    find: 'const row = [];\n            for (let x = 0; x < this.width; x++) {',
    replace: `const row = new Array(this.width).fill({ type: 'char', value: ' ', fullWidth: false, styles: [] });
      for (let x = row.length; x < this.width; x++) {`,
  },
  {
    file: '@alcalzone/ansi-tokenize/build/styledChars.js',
    find: '...token,\n                styles: [...codes],',
    replace: 'type: token.type, value: token.value, fullWidth: token.fullWidth, styles: codes,',
  },
  {
    file: '@alcalzone/ansi-tokenize/build/styledChars.js',
    find: 'else {\n            ret +=',
    replace:
      'else if (char.styles !== chars[i - 1].styles && char.styles.length + chars[i - 1].styles.length > 0) { ret +=',
  },
];

/** Printable ASCII, and the dashboard's own glyphs. Each is one character and one cell. */
const ONE_CELL = String.raw`\u0020-\u007E·–‖…‹›←-↓⏎─-▟▸▾○●◆◇◐✓❯■▲Σ↻`;

/** Only pure ASCII is measured without Unicode's tables, and nearly every row has a glyph. */
const measureGlyphsDirectly = [
  { file: 'string-width/index.js', find: String.raw`/^[\u0020-\u007E]*$/`, replace: `/^[${ONE_CELL}]*$/` },
  {
    file: '@alcalzone/ansi-tokenize/build/tokenize.js',
    find: 'of segmenter.segment(str))',
    replace: String.raw`of /^[\x1b${ONE_CELL}]*$/.test(str) ? Array.from(str, (segment, index) => ({ segment, index })) : segmenter.segment(str))`,
  },
];

/** Ink parses the styles of every text again for each frame, though most are the same as in the last. */
const keepParsedTexts = [
  { file: 'ink/build/output.js', find: 'class OutputCaches {', replace: 'let latest; class OutputCaches {' },
  {
    file: 'ink/build/output.js',
    find: 'styledChars = new Map();',
    replace: 'lastFrame = latest; styledChars = (latest = new Map());',
  },
  {
    file: 'ink/build/output.js',
    find: 'cached = styledCharsFromTokens(',
    replace: 'cached = this.lastFrame?.get(line) ?? styledCharsFromTokens(',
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

export const INK_PATCHES = [
  lazyEmoji,
  CUT_BY_MEASURED_WIDTH,
  ...BOUNDED_CACHES,
  ...NO_TOP_LEVEL_AWAIT,
  skipEqualStyles,
  measureGlyphsDirectly,
  keepParsedTexts,
].flat();
