import { EDIT_WRITE, transact } from '../../app/transact.ts';
import { timeLostIn } from '../../model/reports/taken.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { Outcome, Write } from '../state/types.ts';

/** Short, because the screen is frozen while a write waits for the lock. */
const LOCK_WAIT_MS = 4000;

/** A change of the store, made as the person. `after` gets its result, and says what follows. */
export const write = <T>(change: (draft: Draft) => T, after?: (result: T) => Outcome, options = EDIT_WRITE): Write => ({
  kind: 'write',
  run(context) {
    const measured = (draft: Draft) => ({ result: change(draft), taken: timeLostIn(draft) });
    const { result, taken } = transact(context, measured, { ...options, waitMs: LOCK_WAIT_MS });
    return { taken, after: () => after?.(result) };
  },
});

/** The same write, even if it changes billed hours or adds very many. */
export const forced = (write: Write): Write => ({
  ...write,
  run: (context) => write.run({ ...context, isForced: true }),
});
