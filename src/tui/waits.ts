import { presentSessions } from '../core/sessions/presence.ts';
import { type Model, nameFor } from './model.ts';

/** What needs the person, in words, under a key that lasts as long as the wait does, even through a rename. */
export function waitsOf(model: Model): Map<string, string> {
  const { state, now, waiting } = model;
  const waits = new Map<string, string>();
  const asking = presentSessions(state, now).filter(({ presence }) => presence?.activity === 'permission');
  for (const session of asking) waits.set(`session ${session.id}`, `${nameFor(model, session)} asks permission`);
  for (const { id } of waiting.length > 0 ? state.sessions() : []) {
    const task = state.boundTask(id);
    const wait = task && waiting.find(({ title }) => title === task.title);
    if (wait && !asking.some((session) => session.task === task.id))
      waits.set(`task ${task.id}`, `"${task.title}" waits for you: ${wait.why}`);
  }
  return waits;
}
