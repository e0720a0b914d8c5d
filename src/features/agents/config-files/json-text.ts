import { type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { lineEndOf } from '../../../base/text/text.ts';
import { invalidFile, spliced } from './file.ts';

// jsonc-parser's `modify` reformats the neighbouring lines. These edits change only their own entry, and `withoutEntry`
// exactly undoes `withEntry`.

/** The parser is recursive, so a deeper file could overflow the stack. */
const MAX_LEVELS = 200;

function requireShallow(file: string, text: string): void {
  let depth = 0;
  const enter = () => {
    if (++depth > MAX_LEVELS) throw invalidFile(file, `is nested more than ${MAX_LEVELS} levels deep`);
  };
  const leave = () => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

export function parseJson(file: string, text: string): Node {
  requireShallow(file, text);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, first.offset).split('\n').length;
    throw invalidFile(file, `is not valid JSON: ${cause.toLowerCase()} on line ${line}`);
  }
  if (root?.type !== 'object') throw invalidFile(file, 'does not hold a JSON object');
  return root;
}

const endOf = (node: Node) => node.offset + node.length;
const rootOf = (node: Node): Node => (node.parent ? rootOf(node.parent) : node);
const spansLines = (text: string, node: Node) => text.slice(node.offset, endOf(node)).includes('\n');
const spaceBefore = (text: string, offset: number) => text.slice(text.slice(0, offset).trimEnd().length, offset);
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
const indentStep = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
const endsInLineComment = (between: string) =>
  [...between.matchAll(/\/\/.*|\/\*[\s\S]*?\*\//g)].some(
    ({ 0: comment, index }) => comment.startsWith('//') && index + comment.length === between.length,
  );

/** Without `indent`, prints the value on one line. */
function printed(text: string, value: unknown, indent?: string): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indentStep(text)).replaceAll('\n', lineEndOf(text) + indent);
}

/** Appends an element to an array or, with `key`, a property to an object. */
export function withEntry(text: string, container: Node, value: unknown, key?: string): string {
  const entry = (indent?: string) =>
    (key === undefined ? '' : `${JSON.stringify(key)}: `) + printed(text, value, indent);
  const lineEnd = lineEndOf(text);
  const last = container.children?.at(-1);
  if (!last) {
    const inside = container.offset + 1;
    if (container.parent && !spansLines(text, rootOf(container))) return spliced(text, inside, inside, entry());
    const outer = indentAt(text, container.offset);
    const inner = outer + indentStep(text);
    return spliced(text, inside, inside, lineEnd + inner + entry(inner) + lineEnd + outer);
  }
  // A comment after the last entry stays beside it.
  const comments = text.slice(endOf(last), endOf(container) - 1).trimEnd();
  const indent = indentAt(text, last.offset);
  const onOwnLine = spaceBefore(text, last.offset).includes('\n') || endsInLineComment(comments);
  const added = onOwnLine ? lineEnd + indent + entry(indent) : ` ${entry()}`;
  return spliced(text, endOf(last), endOf(last) + comments.length, `,${comments}${added}`);
}

/** The offset of the comma after an entry, skipping comments. */
const commaAfter = (text: string, node: Node) =>
  endOf(node) + (/^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(text.slice(endOf(node)))?.[0].length ?? 0);

/** Takes a value out of its array or object. */
export function withoutEntry(text: string, value: Node): string {
  const entry = value.parent?.type === 'property' ? value.parent : value;
  const container = entry.parent as Node;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const space = spaceBefore(text, entry.offset);
  const closing = lineEndOf(text) + indentAt(text, container.offset);
  const wasEmpty = siblings.length === 1 && space.includes('\n') && text.startsWith(closing, endOf(entry));
  const isLast = entry === siblings.at(-1);
  const comma = isLast ? previous && commaAfter(text, previous) : commaAfter(text, entry);
  // Replace the comma with a NUL for now, so that offsets stay valid. JSON never contains one.
  const marked = comma === undefined ? text : spliced(text, comma, comma + 1, '\0');
  const start = entry.offset - space.length;
  const end = endOf(entry) + (wasEmpty ? closing.length : 0);
  const wouldJoinComment =
    endsInLineComment(text.slice(previous ? endOf(previous) : container.offset, start)) &&
    !/^[\0 \t]*\r?\n/.test(marked.slice(end));
  return spliced(marked, wouldJoinComment ? entry.offset : start, end).replace('\0', '');
}

export const withValue = (text: string, node: Node, value: unknown): string =>
  spliced(
    text,
    node.offset,
    endOf(node),
    printed(text, value, spansLines(text, node) ? indentAt(text, node.offset) : undefined),
  );
