import path from 'node:path';
import type { Host } from '../../../../app/context.ts';
import { storeHome } from '../../../../app/context.ts';
import { type Finding, fault } from '../../../../app/finding.ts';
import type { Plan } from '../../config-files/plan.ts';
import { listAt, valueAt } from '../../config-files/settings.ts';
import { parseToml } from '../../config-files/toml.ts';
import { settingReader } from '../../profile/place.ts';
import type { Place } from '../../profile/profile.ts';

export function checkGeminiSandbox(plan: Plan, host: Host, place: Place): Finding[] {
  const store = storeHome(host);
  const setting = settingReader(plan, place);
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
  const policy = path.join(place.userDirectory, 'policies/sandbox.toml');
  // Gemini wraps each shell command in `trap`, and so looks up the policy under that name. It silently ignores a policy
  // file that has no modes.
  const opensStore = (values: unknown) =>
    valueAt(values, 'modes') && listAt(values, 'commands', 'trap', 'allowed_paths').includes(store);
  if (setting('security', 'toolSandboxing') === true && !opensStore(parseToml(policy, plan.read(policy) ?? '')))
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
