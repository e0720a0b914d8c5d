import { parseTaskId } from '../format/id.ts';
import type { Task } from '../model/records/task.ts';
import { impliedTask } from '../model/sessions/session.ts';
import type { State } from '../model/state/state.ts';

/** The state of the store at one instant, and who is asking. */
export interface StoreView<S extends State = State> {
  readonly state: S;
  readonly now: number;
  readonly session: string;
  /** An agent will read the answer, and not the person. */
  readonly isAgent: boolean;
}

/** The task that an id names, or the session's when there is none. */
export const taskNamed = ({ state, session }: Pick<StoreView, 'state' | 'session'>, id: string | undefined): Task =>
  id === undefined ? impliedTask(state, session) : state.task(parseTaskId(state, id));

const idAndTitle = ({ id, title }: Task) => [String(id), title] as const;

// For completion.
export const openTaskIds = ({ state }: StoreView) => state.openTasks().map(idAndTitle);
export const closedTaskIds = ({ state }: StoreView) =>
  state.tasks().flatMap((task) => (task.closedAt === undefined ? [] : [idAndTitle(task)]));

/** The open tasks that can take time, which a folder cannot. */
export function workableTaskIds({ state }: StoreView) {
  const open = state.openTasks();
  const folders = new Set(open.map(({ parent }) => parent));
  return open.filter(({ id }) => !folders.has(id)).map(idAndTitle);
}
