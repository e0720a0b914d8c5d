import fs from 'node:fs';
import type { Host } from '../../app/context.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { localPid } from '../../base/system/processes.ts';
import type { ClientProcess, Presence, Session } from '../../model/records/session.ts';
import { presentSessions } from '../../model/sessions/presence.ts';
import type { State } from '../../model/state/state.ts';
import { isClient } from './clients/index.ts';
import type { Sighting } from './model/turns.ts';
import { claudeStatus, lastSign, type Sign } from './transcript.ts';

/** What a sign changes, if it is newer than what the hooks have said. */
function stateShown(presence: Presence, sign: Sign | undefined): Sighting['state'] | undefined {
  if (!sign || sign.meaning === 'other') return undefined;
  const heardMs = presence.delivery?.sentMs ?? presence.at * 1000;
  if (sign.meaning === 'working')
    return presence.activity === 'permission' && sign.ms > heardMs ? 'working' : undefined;
  // While only its sub-agents work, its own transcript has ended.
  if (presence.turnEnded && presence.subAgents) return undefined;
  return sign.ms >= (presence.promptMs ?? heardMs) ? sign.meaning : undefined;
}

/** Finds out what the clients raise no event for. It only reads, and remembers enough to be asked every few seconds. */
export class AgentWatch {
  private readonly pids = new Map<string, number | null | undefined>();
  private readonly signs = new Map<string, { size: number; sign?: Sign }>();

  constructor(private readonly host: Host) {}

  private isGone({ pid, space }: ClientProcess, session: Session): boolean {
    const key = `${session.id} ${session.presence?.startedAt} ${pid} ${space}`;
    if (!this.pids.has(key)) this.pids.set(key, localPid(pid, space));
    const local = this.pids.get(key);
    return local === null || (local !== undefined && !this.host.isAlive(local));
  }

  private signIn(client: string, file: string): Sign | undefined {
    const size = bestEffort(() => fs.statSync(file).size);
    if (!size || !isClient(client)) return undefined;
    if (this.signs.get(file)?.size !== size) this.signs.set(file, { size, sign: lastSign(client, file, size) });
    return this.signs.get(file)?.sign;
  }

  private stateOf(session: Session): Sighting['state'] | undefined {
    const { id, client = '', presence } = session;
    if (presence?.clientProcess && this.isGone(presence.clientProcess, session)) return 'gone';
    if (!presence?.transcript || presence.activity === 'waiting') return undefined;
    const status = client === 'claude' ? claudeStatus(id, presence) : undefined;
    const written = stateShown(presence, this.signIn(client, presence.transcript));
    // One tool can finish while the dialog of the next is open.
    return written === 'working' && status?.meaning === 'other' ? undefined : (written ?? stateShown(presence, status));
  }

  sightings(state: State, now: number): Sighting[] {
    const sessions = presentSessions(state, now);
    if (this.pids.size + this.signs.size > 8 * sessions.length)
      for (const known of [this.pids, this.signs]) known.clear();
    return sessions.flatMap((session) => {
      const seen = this.stateOf(session);
      return seen ? [{ session: session.id, heard: session.heard, state: seen }] : [];
    });
  }
}
