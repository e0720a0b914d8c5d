import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { Client } from '../clients/index.ts';
import { listAt, valueAt } from '../config-files/settings.ts';
import { placeOf } from '../setup/places.ts';
import { namesIn, textAt } from './load.ts';

// Where each client finds other people's hooks, MCP servers and plugins.

export interface Sources {
  /** Files that may list hooks or servers, and the plugin that each belongs to. */
  readonly settings: readonly { readonly file: string; readonly plugin?: string }[];
  /** The directories of the plugins that are turned on. */
  readonly plugins: readonly string[];
  /** Plugins that are programs. */
  readonly programs: readonly string[];
}

export function valuesIn(file: string): unknown {
  const text = textAt(file) ?? '';
  return bestEffort(() => (file.endsWith('.toml') ? parseToml(text) : parseJsonc(text)));
}

const inside = (directory: string) => namesIn(directory).map((name) => path.join(directory, name));
const named = (directories: readonly string[], ...names: string[]) =>
  directories.flatMap((directory) => names.map((name) => path.join(directory, name)));

interface Search {
  readonly host: Host;
  readonly own: string;
  readonly project: string;
  readonly root: string;
}

type Found = { settings: string[]; plugins?: string[]; programs?: string[] };

function claude({ host, own, project, root }: Search): Found {
  const settings = [path.join(own, 'settings.json'), ...named([project], 'settings.json', 'settings.local.json')];
  const enabled = Object.assign({}, ...settings.map((file) => valueAt(valuesIn(file), 'enabledPlugins')));
  const installed = valueAt(valuesIn(path.join(own, 'plugins/installed_plugins.json')), 'plugins');
  const plugins = Object.keys(enabled)
    .filter((name) => enabled[name] === true)
    .map((name) => [valueAt(installed, name)].flat().find((each) => (valueAt(each, 'projectPath') ?? root) === root))
    .map((each) => valueAt(each, 'installPath'))
    .filter((directory) => typeof directory === 'string');
  const state = path.join(host.env.CLAUDE_CONFIG_DIR ? own : host.userHome, '.claude.json');
  return { settings: [...settings, state, path.join(root, '.mcp.json')], plugins };
}

function codex({ own, project }: Search): Found {
  const listed = valueAt(valuesIn(path.join(own, 'config.toml')), 'plugins');
  const plugins = Object.keys(listed ?? {})
    .filter((name) => valueAt(listed, name, 'enabled') !== false)
    .flatMap((name) => inside(path.join(own, 'plugins/cache', ...name.split('@').reverse())).slice(-1));
  return { settings: named([own, project], 'hooks.json', 'config.toml'), plugins };
}

const SEARCHES: Partial<Record<Client, (search: Search) => Found>> = {
  claude,
  codex,
  gemini: ({ own, project }) => ({
    settings: named([own, project], 'settings.json'),
    plugins: inside(path.join(own, 'extensions')),
  }),
  copilot: ({ own, project, root }) => ({
    settings: [
      ...named([own, project], 'hooks').flatMap(inside),
      ...named([own], 'settings.json', 'mcp-config.json'),
      path.join(root, '.mcp.json'),
    ],
    plugins: inside(path.join(own, 'installed-plugins')).flatMap(inside),
  }),
  opencode({ own, project, root }) {
    const settings = named([own, root], 'opencode.json', 'opencode.jsonc');
    const files = named([own, project], 'plugins').flatMap(inside);
    const packages = settings.flatMap((file) => listAt(valuesIn(file), 'plugin').map(String));
    return {
      settings,
      programs: [...files.filter((file) => !path.basename(file).startsWith('todo-tui')), ...packages],
    };
  },
};

const PLUGIN_FILES = ['hooks/hooks.json', '.mcp.json', '.claude-plugin/plugin.json', 'gemini-extension.json'];

export function sourcesOf(host: Host, client: Client): Sources {
  const root = projectRoot(host.cwd);
  const search = { host, root, own: placeOf(host, client).directory, project: placeOf(host, client, root).directory };
  const { settings = [], plugins = [], programs = [] } = SEARCHES[client]?.(search) ?? {};
  return {
    settings: [
      ...[...new Set(settings)].map((file) => ({ file })),
      ...plugins.flatMap((plugin) => named([plugin], ...PLUGIN_FILES).map((file) => ({ file, plugin }))),
    ],
    plugins,
    programs,
  };
}
