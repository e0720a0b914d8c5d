import type { Client } from '../clients.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { Profile } from './profile.ts';

export const PROFILES: Record<Client, Profile> = { claude, codex, gemini, copilot, opencode };

/** The usual names of instruction files, over all clients. */
export const RULES_NAMES = [...new Set(Object.values(PROFILES).map(({ rulesName }) => rulesName))].sort();
