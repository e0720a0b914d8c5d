import path from 'node:path';
import { split } from 'shlex';
import { bestEffort } from '../../../base/system/errors.ts';
import { expandHome } from '../../../base/system/paths.ts';
import { valueAt } from '../config-files/settings.ts';
import type { AddOnSources, AuditProfile, AuditSearch } from '../profile/audit.ts';
import { isOurCommand } from '../profile/command.ts';
import type { Place, Profile } from '../profile/profile.ts';
import { joinAll, parseIfPossible, readIfPossible } from '../profile/search.ts';
import { allHooks, hookWords } from '../setup/hooks.ts';
import type { AddOnKind } from './load.ts';

// Third-party hooks, MCP servers and plugins. The audit never runs them.

export interface AddOn {
  readonly kind: AddOnKind;
  readonly source: string;
  readonly name: string;
  /** The text that it adds, if that can be known without running it. */
  readonly text?: string;
}

/** Only hooks at a start and at a prompt add text before the first answer. */
function hookKind({ hooks, audit }: Profile, event: string): AddOnKind | undefined {
  const isNamed = (name?: string) => name?.toLowerCase() === event.toLowerCase();
  if (isNamed('SessionStart')) return 'start hook';
  return isNamed(hooks.promptEvent) || isNamed(audit.promptEventAlias) ? 'prompt hook' : undefined;
}

/** What a command prints, if it is a plain `cat` or `echo`. */
function printedBy(
  { host, root }: AuditSearch,
  command: string,
  variables: ReadonlyMap<string, string>,
): string | undefined {
  const expanded = (name: string) =>
    name === 'HOME' ? host.userHome : name.endsWith('_PROJECT_DIR') ? root : variables.get(name);
  const line = command.replace(/\$\{?(\w+)\}?/g, (text, name) => expanded(name) ?? text);
  if (/[$`|;&<>*\n]/.test(line.replace(/'[^']*'/g, ''))) return undefined;
  const [program, ...words] = bestEffort(() => split(line)) ?? [];
  if (program === 'echo') return words.join(' ');
  const texts =
    program === 'cat' ? words.map((word) => readIfPossible(path.resolve(root, expandHome(word, host.userHome)))) : [];
  return texts.length > 0 && !texts.includes(undefined) ? texts.join('') : undefined;
}

function serversIn(values: unknown, file: string, { serverKeys = [] }: AddOnSources): string[] {
  const lists = [['mcpServers'], ...serverKeys].map((keys) => valueAt(values, ...keys));
  // A plugin's .mcp.json may list its servers at the top level.
  if (path.basename(file) === '.mcp.json' && !lists[0]) lists.push(values);
  const isServer = (server: unknown) =>
    ['command', 'url', 'httpUrl'].some((key) => valueAt(server, key)) && valueAt(server, 'enabled') !== false;
  return lists.flatMap((list) => Object.keys(list ?? {}).filter((name) => isServer(valueAt(list, name))));
}

/** The files that may list hooks or servers, each with the directory of the plugin that it belongs to. */
function listingFiles(
  audit: AuditProfile,
  { settings, plugins = [] }: AddOnSources,
): { file: string; plugin?: string }[] {
  const names = ['hooks/hooks.json', '.mcp.json', ...(audit.plugin ? [audit.plugin.manifest] : [])];
  return [
    ...[...new Set(settings)].map((file) => ({ file })),
    ...plugins.flatMap((plugin) => joinAll([plugin], ...names).map((file) => ({ file, plugin }))),
  ];
}

export function addOns(place: Place, search: AuditSearch, sources: AddOnSources): AddOn[] {
  const { audit } = place.profile;
  const sent = audit.sentLastTime?.(search);
  const listed = listingFiles(audit, sources).flatMap(({ file: source, plugin }): AddOn[] => {
    const values = parseIfPossible(source);
    const variables = new Map(audit.plugin?.rootVariables.map((name) => [name, plugin ?? '']));
    const hooks = allHooks(values).flatMap(({ event, command }) => {
      const kind = hookKind(place.profile, event);
      const text = () => printedBy(search, command, variables) ?? sent?.fromHook(event, command);
      const isOurs: boolean = isOurCommand(command, hookWords(place));
      return kind && !isOurs ? [{ kind, source, name: command, text: text() }] : [];
    });
    const servers = serversIn(values, source, sources).map(
      (name): AddOn => ({ kind: 'MCP server', source, name, text: sent?.fromServer(name, plugin !== undefined) }),
    );
    return [...hooks, ...servers];
  });
  const programs = (sources.programs ?? []).map(
    (source): AddOn => ({ kind: 'plugin', source, name: path.basename(source) }),
  );
  return [...listed, ...programs];
}
