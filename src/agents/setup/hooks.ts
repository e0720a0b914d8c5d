import type { Client } from '../clients.ts';
import { commandFor, type Install, isOurCommand } from './command.ts';
import { listAt, type Settings, valueAt } from './settings.ts';

const CLAUDE_EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PermissionRequest', 'Stop', 'SessionEnd'];

export const EVENTS: Record<Client, readonly string[]> = {
  claude: [...CLAUDE_EVENTS, 'PostToolUseFailure'],
  codex: [...CLAUDE_EVENTS, 'Interrupt'],
  gemini: 'SessionStart BeforeAgent BeforeTool AfterTool Notification PreCompress AfterAgent SessionEnd'.split(' '),
};

/** Gemini counts in milliseconds, and Codex gives some events three seconds at most. */
const TIMEOUTS: Record<Client, number> = { claude: 5, codex: 3, gemini: 5000 };

const MATCHERS: Record<string, string> = { BeforeTool: 'run_shell_command' };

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
  const hook = { type: 'command', command: commandFor(`hook ${client}`, install), timeout: TIMEOUTS[client] };
  for (const event of EVENTS[client]) {
    const [first, ...repeats] = ourHooks(settings.values, client).filter((each) => each.event === event);
    if (first) settings.replace('hooks', ['hooks', event, first.group, 'hooks', first.index], hook);
    else settings.add('hooks', ['hooks', event], { matcher: MATCHERS[event], hooks: [hook] });
    removeEach(settings, repeats);
  }
}

export const removeHooks = (settings: Settings, client: Client): void =>
  removeEach(settings, ourHooks(settings.values, client));
