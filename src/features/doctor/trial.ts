import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Host } from '../../app/context.ts';
import { Store } from '../../store/store.ts';
import { explainingErrors } from '../agents/config-files/file.ts';
import type { Profile } from '../agents/profile/profile.ts';

const TIMEOUT_MS = 10_000;
const SESSION = 'doctor';

/** Runs a hook command with a typed message, as its client would. Returns whether a scratch store recorded the beat. */
export function recordsBeat(host: Host, { hooks }: Profile, command: string): boolean {
  const scratch = explainingErrors(os.tmpdir(), () => fs.mkdtempSync(path.join(os.tmpdir(), 'todo-doctor-')));
  try {
    const store = path.join(scratch, 'store');
    const { promptEvent: event, isGeneric } = hooks;
    const fields = isGeneric ? { session: SESSION, event } : { session_id: SESSION, hook_event_name: event };
    spawnSync('/bin/sh', ['-c', command], {
      cwd: scratch,
      // Plugins are found under XDG_CONFIG_HOME, and must not be sent a scratch store.
      env: { ...host.env, TODO_HOME: store, XDG_CONFIG_HOME: path.join(scratch, 'config') },
      input: JSON.stringify({ ...fields, cwd: scratch, prompt: 'Is this heard?' }),
      stdio: ['pipe', 'ignore', 'ignore'],
      timeout: TIMEOUT_MS,
    });
    return new Store(store).read((state) => state.session(SESSION)?.lastBeat !== undefined);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
