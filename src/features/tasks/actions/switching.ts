import { joined } from '../../../base/text/text.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { forced, write } from '../../../dashboard/actions/write.ts';
import type { Option } from '../../../dashboard/dialogs/open.ts';
import { byDigit, isWorkable, pickTask, question } from '../../../dashboard/dialogs/open.ts';
import { focusedNode, selectedNode } from '../../../dashboard/state/cursor.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import { modelOf } from '../../../dashboard/state/selector.ts';
import type { Dash, Outcome, Picker, Question, UiState, Write } from '../../../dashboard/state/types.ts';
import { bind } from '../../../model/binding/bind.ts';
import type { Session } from '../../../model/records/session.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { sessionOnTask, sessionOrNew, sessionToSwitch, switchCandidates } from '../../../model/sessions/acting.ts';
import { beat } from '../../../model/sessions/beat.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import { addTask } from '../../../model/tasks/task.ts';
import { isFolder, isOpen, type TreeNode } from '../../../model/tasks/tree.ts';
import { silenceQuestion } from '../../time/gaps/question.ts';
import { fold, unfold } from './tree.ts';

/** `findTask` runs inside the write, so that it can also add the task. */
export const bindSession = (dash: Dash, session: Session, findTask: (draft: Draft) => number, aside = ''): Write =>
  write(
    (draft) => bind(draft, session.id, findTask(draft)),
    ({ task }) => {
      reveal(dash, task.id);
      return `${isAgent(session) ? `${nameFor(dash.model, session)} is on` : 'On'} ${joined(', ', quoted(task), aside)}.`;
    },
  );

/** Asks for whom a key is meant: the person or a live agent. `accepts` narrows the list. */
const whoQuestion = (
  title: string,
  answer: (session: Session) => Outcome,
  accepts: (session: Session) => boolean = () => true,
): Question =>
  question((model) => ({
    title,
    choices: byDigit(switchCandidates(model.state, model.now).filter(accepts), (session) => ({
      label: joined(' · ', nameFor(model, session), model.state.boundTask(session.id)?.title),
      answer: () => answer(session),
    })),
  }));

/** Runs `answer` for the one session that a key can be meant for, and asks if there are several. */
export function forWhom(
  { ui, model }: Dash,
  title: string,
  answer: (session: Session) => Outcome,
  accepts: (session: Session) => boolean = () => true,
): Outcome {
  if (ui.pinned !== undefined) return answer(model.session);
  const likely = switchCandidates(model.state, model.now).filter(
    (each) => accepts(each) && (isAgent(each) || each.task !== null),
  );
  return likely.length > 1
    ? whoQuestion(title, answer, accepts)
    : answer(likely[0] ?? sessionOrNew(model.state, LOCAL));
}

type Destination = Pick<Task, 'id' | 'parent' | 'title'>;

/** Whom Enter on a task acts for; undefined if it will ask. */
const sessionForSwitch = (ui: UiState, task: Destination): Session | undefined =>
  ui.pinned === undefined ? sessionToSwitch(ui.data.state, task, ui.now) : modelOf(ui).session;

/** The footer's word for Enter on the selected task. It names an agent that would be moved without asking. */
export function startHint(ui: UiState): string {
  const node = selectedNode(ui);
  if (!node || !isWorkable(node)) return node && isFolder(node) ? 'fold' : 'start';
  const session = sessionForSwitch(ui, node.task);
  return session && isAgent(session) ? `start ${session.client ?? nameFor(modelOf(ui), session)}` : 'start';
}

function switchTo(dash: Dash, task: Destination, findTask: (draft: Draft) => number, aside?: string): Outcome {
  const go = (chosen: Session) => bindSession(dash, chosen, findTask, aside);
  const session = sessionForSwitch(dash.ui, task);
  return session ? go(session) : whoQuestion(`Who works on "${task.title}"?`, go);
}

export function startTask(dash: Dash, node: TreeNode): Outcome {
  if (isFolder(node)) return `${quoted(node.task)} is a folder; start a task inside it.`;
  return isOpen(node) ? switchTo(dash, node.task, () => node.task.id) : `${quoted(node.task)} is closed; x reopens it.`;
}

export const startOrFold = (dash: Dash, node: TreeNode): Outcome =>
  isFolder(node) ? (dash.ui.folded.includes(node.task.id) ? unfold : fold)(dash, node) : startTask(dash, node);

/** Where a task made in the dashboard goes: into the selected folder, or beside the selected task. */
export function selectedFolder(dash: Dash): TreeNode | null {
  let node = selectedNode(dash.ui) ?? null;
  while (node && !(isFolder(node) && isOpen(node))) node = node.parent;
  return node;
}

export function openSwitcher(dash: Dash): Picker {
  const { current, session, state } = dash.model;
  const folder = selectedFolder(dash)?.task;
  const where = folder ? `in ${folder.title}` : '';
  const create = (title: string): Option => ({
    label: joined(' ', `new "${title}"`, where),
    run: () =>
      switchTo(
        dash,
        { id: 0, title, parent: folder?.id ?? null },
        (draft) => addTask(draft, { title, parent: folder?.id }).task.id,
        joined(' ', 'new', where),
      ),
  });
  return pickTask(dash, {
    title: 'Switch to',
    accepts: isWorkable,
    first: current && workingTask(state, session.previous)?.id,
    extra: (title) => (title ? create(title) : undefined),
    run: (node) => startTask(dash, node),
  });
}

export function switchBack(dash: Dash): Outcome {
  const previousOf = (session: Session) => workingTask(dash.model.state, session.previous);
  const goBack = (session: Session) => {
    const previous = previousOf(session);
    return previous ? bindSession(dash, session, () => previous.id) : 'There is no previous task to go back to.';
  };
  return forWhom(dash, 'Who goes back?', goBack, (session) => previousOf(session) !== undefined);
}

/** The session that already has this task, unless one is pinned. */
export const sessionFor = ({ ui, model }: Dash, task: number): Session | undefined =>
  ui.pinned !== undefined || model.session.task === task ? model.session : sessionOnTask(model.state, task);

export function stillHere(dash: Dash): Outcome {
  const { current, session: atWork, state } = dash.model;
  // After a hold, or after other work, a session is on a task whose clock starts with the next beat.
  const waiting = current?.task.pausedAt === undefined ? current : undefined;
  const task = ([focusedNode(dash.ui), current].find((node) => node?.task.clock) ?? waiting)?.task;
  if (!task)
    return current ? `${quoted(current.task)} is paused; p resumes it.` : 'No clock is running; Enter starts one.';
  const session = atWork.task === task.id ? atWork : sessionOnTask(state, task.id);
  const finish = (draft: Draft) => bind(draft, sessionOnTask(draft, task.id)?.id ?? atWork.id, task.id);
  const goal = { title: `Back on ${quoted(task)}?`, task: task.id, finish, done: 'The clock runs again.' };
  // A beat is never refused for touching billed time.
  const stillOn = write(
    (draft) => (session ? beat(draft, session.id) : finish(draft)),
    () => `Still on ${quoted(task)}.`,
  );
  return silenceQuestion(dash, goal) ?? forced(stillOn);
}

/** Lets every key act for one session, or ends that. */
export function togglePin(dash: Dash): Outcome {
  if (dash.ui.pinned === undefined)
    return whoQuestion('Let every key act for whom?', (session) => {
      dash.set({ pinned: session.id });
      return `Keys act for ${nameFor(dash.model, session)}.`;
    });
  dash.set({ pinned: undefined });
  return 'Nothing is pinned. A key asks when it could be for several.';
}
