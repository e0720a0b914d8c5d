import type { Session } from '../records/session.ts';
import { projectOf } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { BeatList } from '../records/time.ts';
import { replay } from '../replay/replay.ts';
import { beat, leaveTask } from '../sessions/beat.ts';
import { claimProject } from '../sessions/project.ts';
import type { Draft } from '../state/draft.ts';
import { callerPresence } from '../state/person.ts';
import { nameOf, requireLeaf, requireOpen } from '../tasks/folder.ts';

/** Takes a session off its task, and returns that task. It asks nothing: any silence is kept as a gap. */
export function unbind(draft: Draft, sessionId: string): Task | undefined {
  const left = leaveTask(draft, sessionId, draft.now, draft.settings.window);
  if (left) draft.label ??= `leaving ${nameOf(left)}`;
  return left;
}

/**
 * Whether a bind counts as a beat. An agent's bind counts only in a turn that the person began. If it changes nothing,
 * it must also come soon after their message, or an agent could keep a clock running all night.
 */
export function isAttended(draft: Draft, isChange: boolean): boolean {
  const presence = callerPresence(draft);
  if (!presence) return isChange || draft.shell === undefined;
  if (presence.unattended) return false;
  if (presence.typedAt === undefined) return isChange;
  const isInTurn = presence.activity !== 'waiting';
  const isSoonAfter = draft.now - presence.typedAt <= draft.settings.window;
  return isChange ? isInTurn || isSoonAfter : isInTurn && isSoonAfter;
}

/** When a conversation is first bound, gives the task that conversation's unassigned beats from the last window. */
function adoptUnassigned(draft: Draft, session: string, task: number): void {
  const from = draft.now - draft.settings.window;
  const isRecent = (list: BeatList) => list.session === session && (list.at.at(-1) ?? 0) >= from;
  if (!draft.unassigned.some(({ beats }) => beats?.some(isRecent))) return;
  replay(draft, { from, tasks: [task] }, (beats) =>
    beats.map((each) => (each.session === session && each.task === undefined ? { ...each, task } : each)),
  );
}

const isFirstBinding = ({ presence, task, previous, moves }: Session) =>
  presence !== undefined && task === null && previous === undefined && !moves?.some((move) => move.task !== null);

export interface Switch {
  readonly task: Task;
  readonly left?: Task;
}

/** Lifts the task's pause, if any. Refuses a folder or a closed task. */
export function liftPause(draft: Draft, taskId: number): Task {
  const task = requireOpen(requireLeaf(draft, draft.task(taskId)));
  return task.pausedAt === undefined ? task : draft.put({ ...task, pausedAt: undefined });
}

export function bind(draft: Draft, sessionId: string, taskId: number): Switch {
  const session = draft.session(sessionId);
  const isChange = session?.task !== taskId || draft.task(taskId).pausedAt !== undefined;
  const name = nameOf(liftPause(draft, taskId));
  // Keep an earlier label, so that undo calls "add and bind" simply "adding".
  draft.label ??= session?.task === taskId ? `resuming ${name}` : `the switch to ${name}`;
  if (session && isFirstBinding(session)) adoptUnassigned(draft, sessionId, taskId);
  const left = session?.task === taskId ? undefined : unbind(draft, sessionId);
  draft.updateSession(sessionId, { task: taskId });
  const project = projectOf(session?.presence);
  if (project !== undefined) claimProject(draft, project, draft.task(taskId));
  if (isAttended(draft, isChange)) beat(draft, sessionId);
  return { task: draft.task(taskId), left };
}
