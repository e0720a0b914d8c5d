import { Refusal } from '../../src/base/errors/refusal.ts';
import { lostProof } from '../../src/features/proof/model/guard.ts';
import { bind } from '../../src/model/binding/bind.ts';
import { periodsAt } from '../../src/model/clock/clock.ts';
import type { Credit } from '../../src/model/clock/credit.ts';
import { emptyHead } from '../../src/model/records/head.ts';
import { LOCAL } from '../../src/model/records/session.ts';
import { beat } from '../../src/model/sessions/beat.ts';
import { NO_ARCHIVE } from '../../src/model/state/archive.ts';
import { Draft } from '../../src/model/state/draft.ts';
import { State } from '../../src/model/state/state.ts';
import { addTask } from '../../src/model/tasks/task.ts';
import { buildTree, stateOf, type TreeNode, totalsAt } from '../../src/model/tasks/tree.ts';
import { answerGap } from '../../src/model/timeline/answer.ts';
import { findGap } from '../../src/model/timeline/gaps.ts';
import { timelineOf } from '../../src/model/timeline/timeline.ts';
import { type Step, stepOf } from '../../src/model/undo/step.ts';
import { redoStep, undoStep } from '../../src/model/undo/undo.ts';
import { finishDraft, stateAt } from '../../src/model/upkeep.ts';
import { instant, span } from './instants.ts';

/** The model with no files: a state, a clock that the test sets, and each actor's undo steps. */
export class World {
  state = new State(emptyHead('test'), NO_ARCHIVE);
  now = instant('09:00');
  private readonly steps = new Map<string, Step[]>();
  private last?: Draft;
  private undone?: { step: Step; undoing: Step | null };

  at(time: string): this {
    this.now = instant(time);
    return this;
  }

  /** Applies one operation, such as `world.do((draft) => pauseTask(draft, 1))`. Nothing changes if it throws. */
  do<T>(change: (draft: Draft) => T, actor = LOCAL, undoable = true): T {
    const draft = new Draft(stateAt(this.state, this.now), this.now, actor);
    const result = change(draft);
    if (!draft.changed) return result;
    finishDraft(draft);
    this.last = draft;
    const step = undoable && stepOf(draft);
    if (step) this.stepsOf(actor).push(step);
    this.state = new State(draft.head, NO_ARCHIVE);
    return result;
  }

  stepsOf(actor: string): Step[] {
    if (!this.steps.has(actor)) this.steps.set(actor, []);
    return this.steps.get(actor) as Step[];
  }

  /** Returns the label of what it took back. */
  undo(actor = LOCAL): string {
    const step = this.stepsOf(actor).at(-1);
    if (!step) throw new Refusal('nothing-to-undo', 'There is nothing to undo.', '');
    this.do((draft) => undoStep(draft, step, lostProof), actor, false);
    this.stepsOf(actor).pop();
    this.undone = { step, undoing: stepOf(this.last) };
    return step.label;
  }

  /** Takes back the last undo. */
  redo(actor = LOCAL): void {
    const { step, undoing } = this.undone;
    if (undoing) this.do((draft) => redoStep(draft, undoing, lostProof), actor, false);
    this.stepsOf(actor).push(step);
  }

  /** Returns the new task's id. */
  add(title: string, parent?: number): number {
    return this.do((draft) => addTask(draft, { title, parent })).task.id;
  }

  bind(task: number, session = LOCAL): this {
    this.do((draft) => bind(draft, session, task), session);
    return this;
  }

  beat(session = LOCAL): this {
    this.do((draft) => beat(draft, session), session, false);
    return this;
  }

  get timeline() {
    return timelineOf(stateAt(this.state, this.now), this.now);
  }

  /** The person's minutes on each task, in the order of their ids. */
  minutes(): number[] {
    return this.state.tasks().map(({ id }) => this.timeline.secondsOn(id) / 60);
  }

  /** Every open gap, such as "09:20-10:00 on 1". */
  gaps(): string[] {
    return this.timeline.gaps().map((gap) => `${span(gap)} on ${gap.task ?? 'none'}`);
  }

  /** What a person would see of a task now. `time` includes what its clock has earned. */
  look(id: number) {
    const state = stateAt(this.state, this.now);
    const tree = buildTree(state.tasks());
    const task = state.task(id);
    const node = tree.byId.get(id) as TreeNode;
    return {
      state: stateOf(task, node.children.length > 0, this.now),
      minutes: totalsAt(tree, this.now)(node).totalSeconds / 60,
      time: periodsAt(task, this.now).map(span),
      gaps: task.gaps.map(span),
    };
  }
}

export const creditGap = (draft: Draft, id: number, credit: Credit, to?: number) =>
  answerGap(draft, findGap(draft, id, draft.now), credit, to);

export const discardGap = (draft: Draft, id: number) => creditGap(draft, id, { kind: 'none' });

/** A world at 09:00 with these top-level tasks, numbered from 1. */
export function worldWith(...titles: string[]): World {
  const world = new World();
  for (const title of titles) world.add(title);
  return world;
}

/** The refusal that an action must end in. */
export function refusalOf(action: () => unknown): Refusal {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('It was not refused.');
}
