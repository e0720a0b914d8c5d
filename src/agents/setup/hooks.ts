import type { Client } from '../clients.ts';
import { PROFILES } from '../profiles/profiles.ts';
import { commandFor, type Install, isOurCommand } from './command.ts';
import { listAt, type Settings, valueAt } from './settings.ts';

export interface InstalledHook {
  readonly event: string;
  readonly group: number;
  readonly index: number;
  readonly command: string;
}

export function ourHooks(values: unknown, client: Client): InstalledHook[] {
  return Object.keys(valueAt(values, 'hooks') ?? {}).flatMap((event) =>
    listAt(values, 'hooks', event).flatMap((hooks, group) =>
      listAt(hooks, 'hooks').flatMap((hook, index) => {
        const command = valueAt(hook, 'command');
        return isOurCommand(command, `hook ${client}`) ? [{ event, group, index, command }] : [];
      }),
    ),
  );
}

function removeEach(settings: Settings, hooks: readonly InstalledHook[]): void {
  for (const { event, group, index } of hooks.toReversed()) {
    const at = ['hooks', event, group];
    const isShared = listAt(settings.values, ...at, 'hooks').length > 1;
    settings.remove('hooks', isShared ? [...at, 'hooks', index] : at);
  }
}

/** Ours go last and then never move: Codex trusts a hook by its position, so a shift would turn others off. */
export function addHooks(settings: Settings, client: Client, install?: Install): void {
  const { events, timeout, matchers } = PROFILES[client].hooks;
  const hook = { type: 'command', command: commandFor(`hook ${client}`, install), timeout };
  for (const event of events) {
    const [first, ...repeats] = ourHooks(settings.values, client).filter((each) => each.event === event);
    if (first) settings.replace('hooks', ['hooks', event, first.group, 'hooks', first.index], hook);
    else settings.add('hooks', ['hooks', event], { matcher: matchers?.[event], hooks: [hook] });
    removeEach(settings, repeats);
  }
}

export const removeHooks = (settings: Settings, client: Client): void =>
  removeEach(settings, ourHooks(settings.values, client));
