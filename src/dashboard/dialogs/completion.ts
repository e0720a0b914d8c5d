import fuzzysort from 'fuzzysort';
import { isMisspelling } from '../../base/text/nearest.ts';
import { formatPath } from '../../format/task.ts';
import { tagsOf } from '../../model/tasks/tags.ts';
import { isFolder, isOpen, pathOf, type TreeNode } from '../../model/tasks/tree.ts';
import type { Dash } from '../state/types.ts';

/** What a field could become, best first. Each is the field's whole text. */
export type Complete = (typed: string) => readonly string[];

/** The names that contain what was typed, and then those of which it is a misspelling. */
export function namesLike(typed: string, names: readonly string[]): string[] {
  const found = fuzzysort.go(typed.trim(), names, { threshold: 0.4 }).map(({ target }) => target);
  return [...new Set([...found, ...names.filter((name) => isMisspelling(typed, name))])];
}

/** Completes the whole field. A name that is typed in full needs nothing more. */
export const completeFrom =
  (names: readonly string[]): Complete =>
  (typed) =>
    !typed.trim() || names.some((name) => name.toLowerCase() === typed.trim().toLowerCase())
      ? []
      : namesLike(typed, names);

export const knownTags = ({ model }: Dash): string[] => tagsOf(model.tree.order.map(({ task }) => task));

/** Completes the last of several words, and keeps a + or - before it. */
const completeLastWord =
  (words: readonly string[]): Complete =>
  (typed) => {
    const word =
      typed
        .split(/[\s,]/)
        .at(-1)
        ?.replace(/^[+#-]/, '') ?? '';
    return completeFrom(words)(word).map((each) => typed.slice(0, typed.length - word.length) + each);
  };

export const completeTags = (dash: Dash): Complete => completeLastWord(knownTags(dash));

/** A task with no time may be a folder that has nothing in it yet. */
export const canHoldTasks = (node: TreeNode): boolean =>
  isOpen(node) && (isFolder(node) || (node.seconds === 0 && !node.task.clock));

export const folderPaths = ({ model }: Dash): string[] =>
  model.tree.order.filter((node) => isFolder(node) && isOpen(node)).map((node) => formatPath(pathOf(node)));
