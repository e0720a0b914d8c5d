import path from 'node:path';
import { configDirectory } from '../../app/config-directory.ts';
import { type Host, storeHome } from '../../app/context.ts';
import { type Finding, fault, note } from '../../app/finding.ts';
import { projectRoot } from '../../app/project.ts';
import { codexConfig } from '../agents/clients/codex/profile.ts';
import { parseToml, permissionProfile, profileRemedy } from '../agents/clients/codex/writable-roots.ts';
import type { Client } from '../agents/clients/index.ts';
import type { Plan } from '../agents/config-files/plan.ts';
import { listAt, valueAt } from '../agents/config-files/settings.ts';
import { PROFILES } from '../agents/profiles/profiles.ts';
import { placeOf } from '../agents/setup/places.ts';
import { settingReader } from '../agents/setup/rules.ts';
import { shortPath } from '../agents/short-path.ts';

// What an agent can reach: the store, which it must, and our configuration, which it must not.

function codexSandbox(files: Plan, host: Host): Finding[] {
  const file = codexConfig(placeOf(host, 'codex'));
  const values = parseToml(file, files.read(file) ?? '');
  const [profile, store] = [permissionProfile(values), storeHome(host)];
  if (!profile) return [];
  const clash = fault(
    'codex',
    'Both default_permissions and sandbox_workspace_write are set, and Codex takes only one.',
    `Run todo setup codex, and take what is left of sandbox_workspace_write out of ${file}.`,
  );
  const closed = fault(
    'codex',
    `Its permission profile "${profile.name}" keeps the agent from writing the store.`,
    profileRemedy(profile.name, store, file),
  );
  return [...(valueAt(values, 'sandbox_workspace_write') ? [clash] : []), ...(profile.writes(store) ? [] : [closed])];
}

function geminiSandbox(files: Plan, host: Host): Finding[] {
  const store = storeHome(host);
  const setting = settingReader(files, host, 'gemini', projectRoot(host.cwd));
  const findings: Finding[] = [];
  const container = host.env.GEMINI_SANDBOX || setting('tools', 'sandbox');
  const isOn = container && !/^(false|0)$/.test(String(container)) && valueAt(container, 'enabled') !== false;
  const isMounted = host.env.SANDBOX_MOUNTS?.split(',').some((each) => each.includes(store) && each.endsWith(':rw'));
  if (isOn && !isMounted)
    findings.push(
      fault(
        'gemini',
        'Its container sandbox has the store read-only, and its hooks run in there.',
        `Start it with SANDBOX_MOUNTS=${store}:${store}:rw, and an image that has todo-tui.`,
      ),
    );
  const policy = path.join(placeOf(host, 'gemini').directory, 'policies/sandbox.toml');
  // It wraps every shell command in a `trap`, and takes that for its name. A file with no modes is dropped in silence.
  const opensStore = (values: unknown) =>
    valueAt(values, 'modes') && listAt(values, 'commands', 'trap', 'allowed_paths').includes(store);
  if (setting('security', 'toolSandboxing') === true && !opensStore(parseToml(policy, files.read(policy) ?? '')))
    findings.push(
      fault(
        'gemini',
        'With security.toolSandboxing, its tools cannot write the store.',
        `In ${policy}, put allowed_paths = [${JSON.stringify(store)}] under [commands.todo] and [commands.trap]. ` +
          "The file also needs the [modes] tables of Gemini CLI's own sandbox-default.toml.",
      ),
    );
  return findings;
}

const SANDBOXES: Partial<Record<Client, typeof codexSandbox>> = { codex: codexSandbox, gemini: geminiSandbox };

export function checkReach(files: Plan, host: Host, client: Client): Finding[] {
  const open = note(client, `It keeps no deny rules, so its agent can read ${shortPath(host, configDirectory(host))}.`);
  return [...(SANDBOXES[client]?.(files, host) ?? []), ...(PROFILES[client].kitRules ? [] : [open])];
}
