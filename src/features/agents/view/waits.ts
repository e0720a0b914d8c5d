import { type Model, nameFor } from '../../../dashboard/state/model.ts';
import type { Presence } from '../../../model/records/session.ts';
import { presentSessions } from '../../../model/sessions/presence.ts';

/** A conversation that has only just been opened waits too, but the person is looking at it. */
const hasAnswered = ({ activity, typedAt, startedAt = 0 }: Presence) =>
  activity === 'waiting' && typedAt !== undefined && typedAt >= startedAt;

/** What needs the person, in words, under a key that lasts as long as the wait does. */
export function waitsOf(model: Model): Map<string, string> {
  const { state, now } = model;
  const halted = model.waiting.filter(({ halt }) => halt);
  const waits = new Map(halted.map(({ id, title, why }) => [`task ${id}`, `"${title}" waits for you: ${why}`]));
  for (const session of presentSessions(state, now)) {
    const { id, task, presence } = session;
    if (presence?.activity === 'permission') waits.set(`asks ${id}`, `${nameFor(model, session)} asks permission`);
    // A halted task has said it already, and why.
    else if (presence && hasAnswered(presence) && !waits.has(`task ${task}`))
      waits.set(`waits ${id}`, `${nameFor(model, session)} waits for you`);
  }
  return waits;
}
