import type { MarkdownIt, Token } from 'markdown-it';
import { INPUT_LIMITS } from '../../../base/input-limits.ts';
import { formatCount } from '../../../base/text/text.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { IncomingItem } from '../incoming.ts';
import { type Entry, listedTasks } from '../lists/entries.ts';
import { linkIn, splitTrailing, takeMarks } from '../lists/marks.ts';
import { badFile, type Reading } from '../reading.ts';
import { linesOf, tooLarge } from '../size.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

const BOX = /^\[([ xX/~>!?✓✔-]?)\](?![([:])\s*/;
const IS_DONE = /[xX✓✔-]/;
/** A box with no bullet, or with no space after it. Markdown makes no list of it, but its writer meant one. */
const LOOSE_BOX = /^([ \t]*)[-*+]?(?=\[[ xX]\]\s)/;
const HIDDEN = /^---\n\w+:.*?\n---$|^[ \t]*<!--.*?(?:-->|$(?!.))/gms;
/** The signs of Obsidian's Tasks, and the marks that mean the same. */
const SIGNS: readonly [RegExp, string][] = [
  [/📅\ufe0f? */gu, ' due:'],
  [/[⏳🛫]\ufe0f? */gu, ' t:'],
  [/[✅❌]\ufe0f? *(?=\d{4}-)/gu, ' done:'],
  [/➕\ufe0f? *(?=\d{4}-)/gu, ' created:'],
  [/[🔺⏫]\ufe0f?/gu, ' pri:A '],
  [/🔼\ufe0f?/gu, ' pri:B '],
  [/[🔽⏬]\ufe0f?/gu, ' pri:C '],
  [/🔁\ufe0f? *every (?:(\d+) )?(\w+)/gu, ' rec:$1$2'],
];

/** A heading or a list's member, with the entry that the boxes below it go in. */
interface Level {
  /** A heading's rank. A list's members have none. */
  readonly rank?: number;
  /** The text of a heading or of a member without a box. It becomes a folder once it holds a box. */
  title?: string;
  entry?: Entry;
  /** Set if it is a task or lies inside one. */
  task?: { readonly notes: string[]; readonly items: IncomingItem[] };
}

class Checklist {
  readonly entries: Entry[] = [];
  private readonly levels: Level[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly parser: MarkdownIt,
  ) {}

  /** Underscores stay, since they are more often part of a name than emphasis. */
  private plain(markdown: string): string {
    const tokens: Token[] = [];
    this.parser.inline.parse(markdown.slice(0, LIMITS.note), this.parser, {}, tokens);
    const textOf = ({ type, content, markup }: Token) =>
      type.endsWith('break') ? ' ' : content || (markup.startsWith('_') ? markup : '');
    return tokens.map(textOf).join('');
  }

  private folder(): Entry | undefined {
    let parent: Entry | undefined;
    for (const level of this.levels) {
      if (level.title && !level.entry) {
        level.entry = { title: this.plain(level.title).replace(/:$/, ''), parent, omits: ['closedAt'] };
        this.entries.push(level.entry);
      }
      parent = level.entry ?? parent;
    }
    return parent;
  }

  private addTask(level: Level, line: number, markdown: string, isDone: boolean): void {
    level.task = { notes: [], items: [] };
    const text = SIGNS.reduce((each, [sign, mark]) => each.replace(sign, mark), this.plain(markdown));
    const entry = takeMarks(this.reading, line, text, isDone);
    if (!entry) return;
    const [title, tags] = splitTrailing(entry.title, /^#\p{L}[\p{L}\p{N}/_-]*$/u);
    const fields = { ...entry.fields, link: linkIn(markdown) };
    if (title) this.entries.push({ ...entry, ...level.task, title, tags, fields, parent: this.folder() });
    else this.reading.leftOut.add('boxes with no text');
  }

  private addMember({ content, map }: Token): void {
    const level = this.levels.at(-1) as Level;
    const [box, mark = ''] = BOX.exec(content) ?? [];
    const [text, isDone] = [content.slice(box?.length), IS_DONE.test(mark)];
    if (level.task && box) level.task.items.push({ text: this.plain(text), isDone });
    else if (level.task) level.task.notes.push(`- ${text}`);
    else if (box) this.addTask(level, (map?.[0] ?? 0) + 1, text, isDone);
    else level.title = text;
  }

  read(tokens: readonly Token[]): void {
    const { levels } = this;
    const headings = tokens.filter(({ type, level }) => type === 'heading_open' && level === 0);
    // A file's only top heading is its title, and no folder.
    const fileTitle = headings.findLast(({ tag }) => tag === 'h1') === headings[0] ? headings[0] : undefined;
    for (const [index, token] of tokens.entries()) {
      const before = tokens[index - 1];
      if (token.type === 'list_item_open') {
        this.reading.step();
        levels.push({ task: levels.at(-1)?.task });
      } else if (token.type === 'list_item_close') levels.pop();
      else if (before?.type === 'heading_open' && before.level === 0) {
        const rank = Number(before.tag.slice(1));
        while ((levels.at(-1)?.rank ?? 0) >= rank) levels.pop();
        if (before !== fileTitle) levels.push({ rank, title: token.content });
      } else if (token.type === 'inline' && tokens[index - 2]?.type === 'list_item_open') this.addMember(token);
      else if (token.content) levels.at(-1)?.task?.notes.push(token.content);
    }
  }
}

function blocksOf(reading: Reading, parser: MarkdownIt): Token[] {
  const text = linesOf(reading)
    .map((line) => line.replace(LOOSE_BOX, '$1- '))
    .join('\n')
    .replace(HIDDEN, (hidden, at) => (at > 0 && hidden.startsWith('-') ? hidden : hidden.replace(/.+/g, '')));
  const tokens: Token[] = [];
  // One line can open many lists, so the limit on lines does not bound the work.
  parser.block.ruler.before('fence', 'limit', () => {
    if (tokens.length <= INPUT_LIMITS.records) return false;
    throw tooLarge(reading, `has more than ${formatCount(INPUT_LIMITS.records)} parts`);
  });
  parser.block.parse(text, parser, {}, tokens);
  return tokens;
}

export const markdown: Reader = {
  name: 'markdown',
  fileName: /\.(md|markdown)$|todo[^/]*\.txt$/i,
  recognises: ({ text }) =>
    /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]*)?\[[ xX]\]\s/m.test(text) && !/^\*+ (TODO|DONE) /m.test(text),
  options: [FOLDER_OPTION],
  examples: ['todo import TODO.md'],

  async read(input) {
    const { default: Parser } = await import('markdown-it');
    const reading = input.open();
    // An indented box is a nested one, and not code.
    const parser = new Parser().disable(['code', 'table']);
    const list = new Checklist(reading, parser);
    list.read(blocksOf(reading, parser));
    if (list.entries.length + reading.leftOut.counts.size === 0)
      throw badFile(reading, 'it has no checkboxes.', 'Write each task like: - [ ] Renew the domain');
    return listedTasks(reading, 'markdown', list.entries, folderOf(input));
  },
};
