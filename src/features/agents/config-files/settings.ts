import { findNodeAtLocation, getNodeValue, type JSONPath, type Node, stripComments } from 'jsonc-parser';
import { invalidFile } from './file.ts';
import { parseJson, withEntry, withoutEntry, withValue } from './json-text.ts';
import type { Manifest } from './manifest.ts';
import type { Plan } from './plan.ts';

const NEW_FILE = '{}\n';
const isBlank = (text: string) => stripComments(text).trim() === '';

/** Treats a blank file as `{}`. The braces are prepended, so that removing them restores the file exactly. */
const asObject = (text: string | undefined) => (text === undefined ? NEW_FILE : isBlank(text) ? `{}${text}` : text);

/** Parses a JSON settings file. To edit one, use `Settings`. */
export const readSettings = (plan: Plan, file: string): unknown =>
  getNodeValue(parseJson(file, asObject(plan.read(file))));

/** The value at a path in parsed settings, or undefined if they have another shape. */
export const valueAt = (value: unknown, ...keys: JSONPath): unknown =>
  keys.reduce((at, key) => (typeof at === 'object' && at !== null ? Reflect.get(at, key) : undefined), value);

/** Looks up one value in a client's settings. */
export type SettingReader = (...keys: string[]) => unknown;

export const listAt = (value: unknown, ...keys: JSONPath): unknown[] => {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found : [];
};

/** Edits a JSON settings file. An array or object is created with its first entry, and removed with its last. */
export class Settings {
  constructor(
    private readonly plan: Plan,
    private readonly manifest: Manifest,
    readonly file: string,
  ) {}

  get values(): unknown {
    return readSettings(this.plan, this.file);
  }

  private get text(): string {
    return asObject(this.plan.read(this.file));
  }

  private node(at: JSONPath): Node | undefined {
    const node = findNodeAtLocation(parseJson(this.file, this.text), at);
    // With a duplicate key, the client would read the last and we would edit the first.
    const duplicates = node?.parent?.parent?.children?.filter((each) => each.children?.[0]?.value === at.at(-1));
    if (node?.parent?.type === 'property' && duplicates && duplicates.length > 1)
      throw invalidFile(this.file, `has "${at.join('.')}" twice`);
    return node;
  }

  /** Adds to the array at a path, or with a key to the object there. */
  add(topic: string, at: JSONPath, value: unknown, key?: string): void {
    for (let depth = 1; depth < at.length; depth++) this.node(at.slice(0, depth));
    const container = this.node(at);
    if (!container) {
      this.add(topic, at.slice(0, -1), key === undefined ? [value] : { [key]: value }, String(at.at(-1)));
      return;
    }
    const type = key === undefined ? 'array' : 'object';
    if (container.type !== type) throw invalidFile(this.file, `has a "${at.join('.')}" that is not an ${type}`);
    const old = this.plan.read(this.file);
    if (old !== undefined && container.children?.length === 0)
      this.manifest.add(isBlank(old) ? 'blank' : `empty /${at.join('/')}`);
    this.plan.write(this.file, topic, withEntry(this.text, container, value, key));
  }

  replace(topic: string, at: JSONPath, value: unknown): void {
    const node = this.node(at);
    if (node && JSON.stringify(getNodeValue(node)) !== JSON.stringify(value))
      this.plan.write(this.file, topic, withValue(this.text, node, value));
  }

  remove(topic: string, at: JSONPath): void {
    const node = this.node(at);
    if (!node) return;
    this.plan.write(this.file, topic, withoutEntry(this.text, node));
    const above = at.slice(0, -1);
    const { offset = 0, length = 0 } = this.node(above) ?? {};
    const isEmpty = /^.\s*.$/.test(this.text.slice(offset, offset + length));
    if (!isEmpty || this.manifest.has(`empty /${above.join('/')}`)) return;
    if (above.length > 0) this.remove(topic, above);
    else if (this.manifest.has('blank')) this.plan.write(this.file, topic, this.text.replace(/^\{\}/, ''));
    else if (this.text.trim() === '{}' && !this.plan.isLink(this.file)) this.plan.write(this.file, topic, undefined);
  }

  /**
   * Adds an entry to a list. On the first setup, one that is already there is the person's, so `exclude` will keep it.
   */
  include(topic: string, at: JSONPath, entry: string, isFirstSetup: boolean): void {
    if (!listAt(this.values, ...at).includes(entry)) this.add(topic, at, entry);
    else if (isFirstSetup) this.manifest.add(`kept ${entry}`);
  }

  exclude(topic: string, at: JSONPath, entry: string): void {
    const index = listAt(this.values, ...at).lastIndexOf(entry);
    if (index >= 0 && !this.manifest.has(`kept ${entry}`)) this.remove(topic, [...at, index]);
  }
}
