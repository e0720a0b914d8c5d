import { joined } from '../../../base/text/text.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { byDigit, isWorkable, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { modelOf, nameFor, quoted } from '../../../dashboard/state/model.ts';
import type { Dash, UiState } from '../../../dashboard/state/state.ts';
import { bind } from '../../../model/binding/bind.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { sessionAtWork, sessionOnTask, sessionToSwitch, switchCandidates } from '../../../model/sessions/acting.ts';
import { beat } from '../../../model/sessions/beat.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import { addTask } from '../../../model/tasks/task.ts';
import { isFolder, isOpen, type TreeNode } from '../../../model/tasks/tree.ts';
import { askAboutSilence } from '../../time/gaps/actions.ts';
import { focusedNode, selectedNode } from '../selectors/tree.ts';
import { fold, unfold } from './tree.ts';

/** `findTask` runs inside the write, so that it can also add the task. */
export function bindSession(dash: Dash, session: Session, findTask: (draft: Draft) => number, aside = ''): void {
  const { task } = dash.write((draft) => bind(draft, session.id, findTask(draft)));
  reveal(dash, task.id);
  dash.say(
    `${isAgent(session) ? `${nameFor(dash.model, session)} is on` : 'On'} ${joined(', ', quoted(task), aside)}.`,
  );
}

type Destination = Pick<Task, 'id' | 'parent' | 'title'>;

/** Whom Enter on a task acts for; undefined if it will ask. */
const sessionForSwitch = (ui: UiState, task: Destination): Session | undefined =>
  ui.pinned === undefined ? sessionToSwitch(ui.data.state, task, ui.now) : modelOf(ui).session;

/** Whom the keys that name no task act for. */
export const sessionForKeys = (ui: UiState): Session =>
  ui.pinned === undefined ? sessionAtWork(ui.data.state, ui.now) : modelOf(ui).session;

/** The footer's word for Enter on the selected task. */
export function startHint(ui: UiState): string {
  const node = selectedNode(ui);
  if (!node || !isWorkable(node)) return node && isFolder(node) ? 'fold' : 'start';
  const session = sessionForSwitch(ui, node.task);
  return `start (${session ? nameFor(modelOf(ui), session) : 'asks who'})`;
}

function switchTo(dash: Dash, task: Destination, findTask: (draft: Draft) => number, aside?: string): void {
  const { state, now, tree } = dash.model;
  const go = (chosen: Session) => bindSession(dash, chosen, findTask, aside);
  const session = sessionForSwitch(dash.ui, task);
  if (session) {
    go(session);
    return;
  }
  const choices = byDigit(switchCandidates(state, now), (each) => ({
    label: joined(' · ', nameFor(dash.model, each), tree.byId.get(each.task ?? 0)?.task.title),
    run: () => go(each),
  }));
  dash.open({ kind: 'menu', title: `Who works on "${task.title}"?`, choices });
}

export const start = (dash: Dash, { task }: TreeNode): void => switchTo(dash, task, () => task.id);

export function startTask(dash: Dash, node: TreeNode): void {
  if (isFolder(node)) dash.say(`${quoted(node.task)} is a folder; start a task inside it.`);
  else if (isOpen(node)) start(dash, node);
  else dash.say(`${quoted(node.task)} is closed; x reopens it.`);
}

export function startOrFold(dash: Dash, node: TreeNode): void {
  if (!isFolder(node)) startTask(dash, node);
  else (dash.ui.folded.includes(node.task.id) ? unfold : fold)(dash, node);
}

/** Where a task made in the dashboard goes: into the selected folder, or beside the selected task. */
export function selectedFolder(dash: Dash): TreeNode | null {
  let node = selectedNode(dash.ui) ?? null;
  while (node && !(isFolder(node) && isOpen(node))) node = node.parent;
  return node;
}

export function openSwitcher(dash: Dash): void {
  const { current, session } = dash.model;
  const folder = selectedFolder(dash)?.task;
  const where = folder ? `in ${folder.title}` : '';
  pickTask(dash, {
    title: 'Switch to',
    accepts: isWorkable,
    first: current && workingTask(dash.model.state, session.previous)?.id,
    extra: (title) =>
      title
        ? {
            label: joined(' ', `new "${title}"`, where),
            run: () =>
              switchTo(
                dash,
                { id: 0, title, parent: folder?.id ?? null },
                (draft) => addTask(draft, { title, parent: folder?.id }).task.id,
                joined(' ', 'new', where),
              ),
          }
        : undefined,
    run: (node) => start(dash, node),
  });
}

export const previousTask = (ui: UiState): Task | undefined => workingTask(ui.data.state, sessionForKeys(ui).previous);

export const switchBack = (dash: Dash, previous: Task): void =>
  bindSession(dash, sessionForKeys(dash.ui), () => previous.id);

/** The session that already has this task, unless one is pinned. */
export const sessionFor = ({ ui, model }: Dash, task: number): Session | undefined =>
  ui.pinned !== undefined || model.session.task === task ? model.session : sessionOnTask(model.state, task);

export function stillHere(dash: Dash): void {
  const { current } = dash.model;
  // After a hold, or after other work, a session is on a task whose clock starts with the next beat.
  const waiting = current?.task.pausedAt === undefined ? current : undefined;
  const task = ([focusedNode(dash.ui), current].find((node) => node?.task.clock) ?? waiting)?.task;
  if (!task) {
    dash.say(
      current?.task.pausedAt === undefined
        ? 'No clock is running; Enter starts one.'
        : `${quoted(current.task)} is paused; p resumes it.`,
    );
    return;
  }
  if (askAboutSilence(dash, task, 'here')) return;
  const session = dash.model.session.task === task.id ? dash.model.session : sessionOnTask(dash.model.state, task.id);
  dash.write((draft) => (session ? beat(draft, session.id) : bind(draft, dash.model.session.id, task.id)));
  dash.say(`Still on ${quoted(task)}.`);
}

/** Steps through the person, each live agent, and no pin. */
export function cyclePin(dash: Dash): void {
  const { state, now } = dash.model;
  const sessions = switchCandidates(state, now);
  const next = sessions[sessions.findIndex(({ id }) => id === dash.ui.pinned) + 1];
  dash.set({ pinned: next?.id });
  dash.say(
    next ? `Keys act for ${nameFor(dash.model, next)}.` : 'Nothing is pinned; the footer says whom Enter is for.',
  );
}
