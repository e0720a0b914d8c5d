import path from 'node:path';
import { split } from 'shlex';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { expandHome } from '../../../base/system/paths.ts';
import { nothingSent, type Sent, sentLastTime, serverKey } from '../clients/claude/last-conversation.ts';
import type { Client } from '../clients/index.ts';
import { valueAt } from '../config-files/settings.ts';
import { isOurCommand } from '../profile/command.ts';
import { allHooks, hookWords } from '../setup/hooks.ts';
import { type AddOnKind, textAt } from './load.ts';
import { type Sources, valuesIn } from './sources.ts';

// Other people's hooks and servers. None is ever run.

export interface AddOn {
  readonly kind: AddOnKind;
  readonly source: string;
  readonly name: string;
  /** Absent where it cannot be sized. */
  readonly text?: string;
}

const HOOK_KINDS: Readonly<Record<string, AddOnKind>> = {
  sessionstart: 'start hook',
  userpromptsubmit: 'prompt hook',
  userpromptsubmitted: 'prompt hook',
  beforeagent: 'prompt hook',
};

/** What a command prints, if it is a plain `cat` or `echo`. */
function printedBy(host: Host, command: string, plugin = ''): string | undefined {
  const root = projectRoot(host.cwd);
  const line = command
    .replace(/\$\{?(CLAUDE_PLUGIN_ROOT|PLUGIN_ROOT|extensionPath)\}?/g, () => plugin)
    .replace(/\$\{?(CLAUDE|GEMINI)_PROJECT_DIR\}?/g, () => root)
    .replace(/\$\{?HOME\b\}?/g, () => host.userHome);
  if (/[$`|;&<>*\n]/.test(line.replace(/'[^']*'/g, ''))) return undefined;
  const [program, ...words] = bestEffort(() => split(line)) ?? [];
  if (program === 'echo') return words.join(' ');
  const texts =
    program === 'cat' ? words.map((word) => textAt(path.resolve(root, expandHome(word, host.userHome)))) : [];
  return texts.length > 0 && !texts.includes(undefined) ? texts.join('') : undefined;
}

function serversIn(values: unknown, file: string, root: string): string[] {
  const lists = [['mcpServers'], ['mcp_servers'], ['mcp'], ['projects', root, 'mcpServers']].map((keys) =>
    valueAt(values, ...keys),
  );
  // A plugin's own list may have no key around it.
  if (path.basename(file) === '.mcp.json' && !lists[0]) lists.push(values);
  const isServer = (server: unknown) =>
    ['command', 'url', 'httpUrl'].some((key) => valueAt(server, key)) && valueAt(server, 'enabled') !== false;
  return lists.flatMap((list) => Object.keys(list ?? {}).filter((name) => isServer(valueAt(list, name))));
}

function serverText({ servers }: Sent, name: string, isInPlugin: boolean): string | undefined {
  const key = serverKey(name);
  const isIt = (each: string) => (isInPlugin ? each.startsWith('plugin_') && each.endsWith(`_${key}`) : each === key);
  return [...servers].find(([each]) => isIt(each))?.[1];
}

export function addOns(host: Host, client: Client, { settings, programs }: Sources): AddOn[] {
  const sent = client === 'claude' ? sentLastTime(host) : nothingSent();
  const listed = settings.flatMap(({ file: source, plugin }): AddOn[] => {
    const values = valuesIn(source);
    const hooks = allHooks(values).flatMap(({ event, command }) => {
      const kind = HOOK_KINDS[event.toLowerCase()];
      const text = () => printedBy(host, command, plugin) ?? sent.hooks.get(`${event} ${command}`);
      const isOurs: boolean = isOurCommand(command, hookWords(client));
      return kind && !isOurs ? [{ kind, source, name: command, text: text() }] : [];
    });
    const servers = serversIn(values, source, projectRoot(host.cwd)).map(
      (name): AddOn => ({ kind: 'MCP server', source, name, text: serverText(sent, name, plugin !== undefined) }),
    );
    return [...hooks, ...servers];
  });
  return [...listed, ...programs.map((source): AddOn => ({ kind: 'plugin', source, name: path.basename(source) }))];
}
