import { presentSessions } from '../core/sessions/presence.ts';
import { type Model, nameFor } from './model.ts';

/** What needs the person, in words, under a key that lasts as long as the wait does. */
export function waitsOf(model: Model): Map<string, string> {
  const { state, now, waiting } = model;
  const waits = new Map<string, string>();
  const asking = presentSessions(state, now).filter(({ presence }) => presence?.activity === 'permission');
  for (const session of asking) waits.set(`session ${session.id}`, `${nameFor(model, session)} asks permission`);
  for (const { id, title, why, halt } of waiting) if (halt) waits.set(`task ${id}`, `"${title}" waits for you: ${why}`);
  return waits;
}
