import fs from 'node:fs';
import { ifPresent } from '../base/system/errors.ts';
import { randomName } from '../base/system/files.ts';
import type { Task } from '../model/records/task.ts';
import type { Change, Step } from '../model/undo/step.ts';
import { decodeTask, encodeTask } from './codec.ts';
import { isUnsealedStep, migratedStep } from './migrate/index.ts';
import type { StoredTask } from './schema.ts';
import { isSealed, sealedJson } from './seal.ts';
import type { Store } from './store.ts';

// Each undo step is a file, and the head has only the name of each session's last one. A step is written before its
// commit. If the commit fails, nothing refers to the step, and it is never read.

export const STEPS = 'undo';

export interface SavedStep extends Step {
  /** The name of the same session's previous step. */
  readonly earlier?: string;
  /** In an undo, the name of the step that it took back. */
  readonly undoes?: string;
}

function mapTasks<A, B>(changes: readonly Change<A | null>[], convert: (task: A) => B): Change<B | null>[] {
  return changes.map(({ before, after }) => ({ before: before && convert(before), after: after && convert(after) }));
}

export function saveStep(store: Store, rev: number, step: SavedStep): string {
  const name = `${rev}-${randomName()}`;
  store.files.create(
    STEPS,
    `${name}.json`,
    sealedJson({ ...step, tasks: mapTasks<Task, object>(step.tasks, encodeTask) }),
    false,
  );
  return name;
}

/** Undefined if the step has been swept away or is damaged. Steps are not flushed, so a power cut can damage one. */
export function loadStep(store: Store, name: string): SavedStep | undefined {
  const bytes = ifPresent(() => fs.readFileSync(store.path(STEPS, `${name}.json`))) ?? Buffer.alloc(0);
  try {
    const stored = JSON.parse(bytes.toString());
    if (!isUnsealedStep(stored) && !(isSealed(bytes) && stored.rev === Number.parseInt(name, 10))) return undefined;
    return migratedStep({ ...stored, tasks: mapTasks<StoredTask, Task>(stored.tasks, (task) => decodeTask(task)) });
  } catch {
    return undefined;
  }
}
