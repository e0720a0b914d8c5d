import { claude } from '../clients/claude/profile.ts';
import { codex } from '../clients/codex/profile.ts';
import { copilot } from '../clients/copilot/profile.ts';
import { gemini } from '../clients/gemini/profile.ts';
import type { Client } from '../clients/index.ts';
import { opencode } from '../clients/opencode/profile.ts';
import type { Profile } from '../profile/profile.ts';

export const PROFILES: Record<Client, Profile> = { claude, codex, gemini, copilot, opencode };

/** The usual names of instruction files, over all clients. */
export const RULES_NAMES = [...new Set(Object.values(PROFILES).map(({ rulesName }) => rulesName))].sort();
