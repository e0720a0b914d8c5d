import { hashOf } from '../../../base/hash.ts';
import { clipBytes, safeText } from '../../../base/text/text.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { type KeptLine, plainMarkdown } from './compose.ts';
import { isUnedited, linesOf } from './page.ts';

// Several stores can write one hub: a laptop's and a container's, or two people's. Each replaces only its own lines.

export const markOf = (state: State): string => hashOf(state.head.storeId).toString(36).slice(-4);

const BY_HAND = 'hand';
const MAX_KEPT = 3;

/** The list items under each heading. An item with no mark belongs to the store that wrote the page. */
function listsIn(page: string, headings: readonly string[]): { text: string; mark?: string }[][] {
  const lists = headings.map((): { text: string; mark?: string }[] => []);
  let list: (typeof lists)[number] | undefined;
  for (const line of linesOf(page).slice(0, 200).map(safeText)) {
    if (line.startsWith('## ')) list = lists[headings.indexOf(line.slice(3).trim().normalize())];
    const [, text, mark] = /^(?:[-*]|\d+\.) (.+?)(?: <!-- (\w{1,8}) -->)?$/.exec(line.slice(0, 1000)) ?? [];
    if (text && !/^\(\+\d+ more\)$|~~|<!--/.test(text)) list?.push({ text, mark });
  }
  return lists;
}

/** Whether a line, which may have been shortened, describes one of these tasks or their items. */
function isAbout(tasks: readonly Task[], line: string): boolean {
  const opening = line.replace(/…$/, '');
  const names = ({ title, items }: Task) => [title, ...items.flatMap(({ text }) => [text, clipBytes(text, 80)])];
  return tasks.some((task) =>
    names(task)
      .map(plainMarkdown)
      .some(
        (name) =>
          [`${name} (${plainMarkdown(task.title)})`, name].some((form) =>
            opening === line ? form === line : form.startsWith(opening),
          ) || line.startsWith(`${name}: `),
      ),
  );
}

/**
 * For each section, the old lines to keep below the new ones: other stores' moves and blockers, unless forced, and
 * every pull request that is not known to be finished.
 */
export function keptLines(
  state: State,
  old: string,
  headings: readonly string[],
  fresh: readonly (readonly string[])[],
  isForced: boolean,
): KeptLine[][] {
  const [tasks, own] = [state.tasks(), markOf(state)];
  const [, moves = [], blockers = [], requests = []] = listsIn(old, headings);
  const writer = /^<!-- todo store (\w+) -->/m.exec(old)?.[1] ?? BY_HAND;
  const others = (list: typeof moves) =>
    (isForced ? [] : list)
      .map(({ text, mark = writer }) => ({ text, mark }))
      .filter(({ text, mark }) => mark !== own && !isAbout(tasks, text))
      .slice(0, MAX_KEPT);
  const linksOf = (text: string) => text.split(/[\s()<>]+/);
  const open = requests.flatMap(({ text, mark }) => {
    const linked = tasks.filter(({ link }) => link && (linksOf(text).includes(link) || text.startsWith(`${link} (`)));
    if (linked.length === 0) {
      const by = mark ?? (isUnedited(old) ? writer : BY_HAND);
      return by === own ? [] : [{ text, mark: by }];
    }
    const isListed = linked.some(({ link }) => fresh[3]?.some((line) => line.startsWith(`${link} (`)));
    return isListed || linked.every(({ closedAt }) => closedAt !== undefined) ? [] : [{ text, mark: own }];
  });
  return [[], others(moves), others(blockers), open];
}
