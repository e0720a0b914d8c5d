import { invalidFile } from '../config-files/file.ts';
import type { Plan } from '../config-files/plan.ts';
import { listAt, readSettings, type Settings, valueAt } from '../config-files/settings.ts';
import { commandFor, isOurCommand } from '../profile/command.ts';
import { hooksFile } from '../profile/place.ts';
import type { InstalledHook, Place, SettingsHooks, SetupJob, SetupPart } from '../profile/profile.ts';

/** All hook commands in JSON settings, ours or not. */
export function allHooks(values: unknown): InstalledHook[] {
  return Object.keys(valueAt(values, 'hooks') ?? {}).flatMap((event) =>
    listAt(values, 'hooks', event).flatMap((entry, group) =>
      // An entry is either a group of hooks or a single hook.
      (valueAt(entry, 'hooks') ? listAt(entry, 'hooks') : [entry]).flatMap((hook, index) => {
        const command = valueAt(hook, 'command') ?? valueAt(hook, 'bash');
        return typeof command === 'string' ? [{ event, group, index, command }] : [];
      }),
    ),
  );
}

/** What follows `todo` in a client's hook command. */
export const hookWords = ({ client, profile }: Place): string => `hook ${profile.hooks.isGeneric ? 'generic' : client}`;

const ourHooks = (values: unknown, place: Place): InstalledHook[] =>
  allHooks(values).filter(({ command }) => isOurCommand(command, hookWords(place)));

export function installedHooks(plan: Plan, place: Place): InstalledHook[] {
  const { hooks } = place.profile;
  if (!('commandIn' in hooks && hooks.commandIn)) return ourHooks(readSettings(plan, hooksFile(place)), place);
  const command = hooks.commandIn(plan.read(hooksFile(place)) ?? '');
  return isOurCommand(command, hookWords(place))
    ? hooks.events.map((event) => ({ event, group: 0, index: 0, command }))
    : [];
}

function removeEach(settings: Settings, hooks: readonly InstalledHook[]): void {
  for (const { event, group, index } of hooks.toReversed()) {
    const at = ['hooks', event, group];
    const isShared = listAt(settings.values, ...at, 'hooks').length > 1;
    settings.remove('hooks', isShared ? [...at, 'hooks', index] : at);
  }
}

/**
 * Appends our hooks, and later updates them in place. A client may trust a hook by its position, so moving one could
 * turn others off.
 */
function addToSettings({ settings, place }: SetupJob, hooks: SettingsHooks, command: string): void {
  const { events, asyncEvents, timeout, matchers, label } = hooks;
  for (const event of events) {
    const hook = { type: 'command', command, timeout, ...label, async: asyncEvents?.includes(event) || undefined };
    const [first, ...repeats] = ourHooks(settings.values, place).filter((each) => each.event === event);
    if (first) settings.replace('hooks', ['hooks', event, first.group, 'hooks', first.index], hook);
    else settings.add('hooks', ['hooks', event], { matcher: matchers?.[event], hooks: [hook] });
    removeEach(settings, repeats);
  }
}

export const hooksPart: SetupPart = {
  add(job) {
    const { plan, place, install, wasSetUp } = job;
    const { hooks } = place.profile;
    const command = commandFor(hookWords(place), install);
    if (!('text' in hooks)) addToSettings(job, hooks, command);
    else if (wasSetUp || plan.read(hooksFile(place)) === undefined)
      plan.write(hooksFile(place), 'hooks', hooks.text(command, job));
    else throw invalidFile(hooksFile(place), 'is not as setup wrote it');
  },
  remove({ plan, place, settings, wasSetUp }) {
    if (!('text' in place.profile.hooks)) removeEach(settings, ourHooks(settings.values, place));
    else if (wasSetUp) plan.put(hooksFile(place), 'hooks', undefined);
  },
};
