export const CLIENTS = ['claude', 'codex', 'gemini'] as const;
export type Client = (typeof CLIENTS)[number];

export const isClient = (name: string): name is Client => CLIENTS.some((client) => client === name);
