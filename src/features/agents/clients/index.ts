// The list of clients. A program bundles only the lists that it uses, so hooks load the adapters and no profile.
import type { Adapter } from '../adapter/adapter.ts';
import { generic } from '../adapter/generic.ts';
import type { Profile } from '../profile/profile.ts';
import type { UsageReader } from '../profile/usage.ts';
import { claudeAdapter } from './claude/adapter.ts';
import { claudeProfile } from './claude/profile.ts';
import { claudeUsage } from './claude/usage.ts';
import { codexAdapter } from './codex/adapter.ts';
import { codexProfile } from './codex/profile.ts';
import { codexUsage } from './codex/usage.ts';
import { copilotAdapter } from './copilot/adapter.ts';
import { copilotProfile } from './copilot/profile.ts';
import { copilotUsage } from './copilot/usage.ts';
import { geminiAdapter } from './gemini/adapter.ts';
import { geminiProfile } from './gemini/profile.ts';
import { geminiUsage } from './gemini/usage.ts';
import { opencodeProfile } from './opencode/profile.ts';
import { opencodeUsage } from './opencode/usage.ts';

/** Each client's adapter, under the name that commands take. */
export const ADAPTERS = {
  claude: claudeAdapter,
  codex: codexAdapter,
  gemini: geminiAdapter,
  copilot: copilotAdapter,
  opencode: generic,
} satisfies Record<string, Adapter>;

export const PROFILES: Record<Client, Profile> = {
  claude: claudeProfile,
  codex: codexProfile,
  gemini: geminiProfile,
  copilot: copilotProfile,
  opencode: opencodeProfile,
};

/** The one part of each profile that a hook needs, for an allocation of tokens. */
export const USAGE_READERS: Readonly<Record<string, UsageReader>> = {
  claude: claudeUsage,
  codex: codexUsage,
  gemini: geminiUsage,
  copilot: copilotUsage,
  opencode: opencodeUsage,
};

export type Client = keyof typeof ADAPTERS;

export const CLIENTS = /* @__PURE__ */ Object.keys(ADAPTERS) as readonly Client[];

export const isClient = (name: string): name is Client => CLIENTS.some((client) => client === name);

/** What `todo hook NAME` accepts. */
export const HOOK_ADAPTERS: Readonly<Record<string, Adapter>> = { ...ADAPTERS, generic };
