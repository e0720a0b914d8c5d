import type { Client } from '../clients/index.ts';
import { invalidFile } from '../config-files/file.ts';
import type { Plan } from '../config-files/plan.ts';
import { listAt, readSettings, type Settings, valueAt } from '../config-files/settings.ts';
import { commandFor, isOurCommand } from '../profile/command.ts';
import type { SettingsHooks } from '../profile/profile.ts';
import { PROFILES } from '../profiles/profiles.ts';
import type { Job, Part } from './part.ts';
import { hooksFile, type Place } from './places.ts';

export interface InstalledHook {
  readonly event: string;
  readonly group: number;
  readonly index: number;
  readonly command: string;
}

/** Everyone's hooks, in JSON settings. */
export function allHooks(values: unknown): InstalledHook[] {
  return Object.keys(valueAt(values, 'hooks') ?? {}).flatMap((event) =>
    listAt(values, 'hooks', event).flatMap((entry, group) =>
      // Copilot has no groups.
      (valueAt(entry, 'hooks') ? listAt(entry, 'hooks') : [entry]).flatMap((hook, index) => {
        const command = valueAt(hook, 'command') ?? valueAt(hook, 'bash');
        return typeof command === 'string' ? [{ event, group, index, command }] : [];
      }),
    ),
  );
}

/** What follows `todo` in a client's hook command. */
export const hookWords = (client: Client): string => `hook ${PROFILES[client].hooks.name ?? client}`;

const ourHooks = (values: unknown, client: Client): InstalledHook[] =>
  allHooks(values).filter(({ command }) => isOurCommand(command, hookWords(client)));

export function installedHooks(plan: Plan, place: Place): InstalledHook[] {
  const { hooks } = PROFILES[place.client];
  if (!('commandIn' in hooks && hooks.commandIn)) return ourHooks(readSettings(plan, hooksFile(place)), place.client);
  const command = hooks.commandIn(plan.read(hooksFile(place)) ?? '');
  return isOurCommand(command, hookWords(place.client))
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

/** Ours go last and then never move: Codex trusts a hook by its position, so a shift would turn others off. */
function addToSettings({ settings, place }: Job, hooks: SettingsHooks, command: string): void {
  const { events, laterEvents = [], asyncEvents, timeout, matchers, label } = hooks;
  for (const event of [...events, ...laterEvents]) {
    const hook = { type: 'command', command, timeout, ...label, async: asyncEvents?.includes(event) || undefined };
    const [first, ...repeats] = ourHooks(settings.values, place.client).filter((each) => each.event === event);
    if (first) settings.replace('hooks', ['hooks', event, first.group, 'hooks', first.index], hook);
    else settings.add('hooks', ['hooks', event], { matcher: matchers?.[event], hooks: [hook] });
    removeEach(settings, repeats);
  }
}

export const hooksPart: Part = {
  add(job) {
    const { plan, place, install, wasSetUp } = job;
    const { hooks } = PROFILES[place.client];
    const command = commandFor(hookWords(place.client), install);
    if (!('text' in hooks)) addToSettings(job, hooks, command);
    else if (wasSetUp || plan.read(hooksFile(place)) === undefined)
      plan.write(hooksFile(place), 'hooks', hooks.text(command, job));
    else throw invalidFile(hooksFile(place), 'is not as setup wrote it');
  },
  remove({ plan, place, settings, wasSetUp }) {
    if (!('text' in PROFILES[place.client].hooks)) removeEach(settings, ourHooks(settings.values, place.client));
    else if (wasSetUp) plan.put(hooksFile(place), 'hooks', undefined);
  },
};
