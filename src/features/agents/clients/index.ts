import type { Adapter } from '../adapter/events.ts';
import { generic } from '../adapter/generic.ts';
import { claude } from './claude/adapter.ts';
import { codex } from './codex/adapter.ts';
import { copilot } from './copilot/adapter.ts';
import { gemini } from './gemini/adapter.ts';

/** Every client, by the name that commands take. What setup needs to know is in profiles/, which hooks do not load. */
export const ADAPTERS = { claude, codex, gemini, copilot, opencode: generic } satisfies Record<string, Adapter>;

export type Client = keyof typeof ADAPTERS;
export const CLIENTS = Object.keys(ADAPTERS) as readonly Client[];

export const isClient = (name: string): name is Client => CLIENTS.some((client) => client === name);
