import { readSettings, valueAt } from '../../config-files/settings.ts';
import { commandFor, isOurCommand } from '../../profile/command.ts';
import { hooksFile, userPlace } from '../../profile/place.ts';
import type { SetupPart } from '../../profile/profile.ts';

const TOPIC = 'status line';

/** By default Claude Code refreshes the line only after activity, but the time in it changes every minute. */
const REFRESH_SECONDS = 20;

const isOurs = (values: unknown) => isOurCommand(valueAt(values, 'statusLine', 'command'), 'statusline');
const isTaken = (values: unknown) => valueAt(values, 'statusLine') !== undefined && !isOurs(values);

export const statusLinePart: SetupPart = {
  add({ place, plan, settings, install }) {
    const command = commandFor('statusline', install);
    if (isOurs(settings.values)) settings.replace(TOPIC, ['statusLine', 'command'], command);
    // A project's status line would hide the person's own.
    else if (isTaken(settings.values) || isTaken(readSettings(plan, hooksFile(userPlace(place)))))
      plan.notes.push('Kept the status line that you have. To show the task in it, have it call: todo statusline');
    else settings.add(TOPIC, [], { type: 'command', command, refreshInterval: REFRESH_SECONDS }, 'statusLine');
  },
  remove({ settings }) {
    if (isOurs(settings.values)) settings.remove(TOPIC, ['statusLine']);
  },
};
