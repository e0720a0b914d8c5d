import fs from 'node:fs';
import { secondsToMilliseconds } from 'date-fns';
import type { Host } from '../../app/context.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { readStart } from '../../base/system/files.ts';
import { localPid } from '../../base/system/processes.ts';
import type { ClientProcess, Presence, Session } from '../../model/records/session.ts';
import { presentSessions } from '../../model/sessions/presence.ts';
import type { State } from '../../model/state/state.ts';
import { textIn } from './adapter/events.ts';
import { isClient, PROFILES } from './clients/index.ts';
import type { StatusChange } from './model/turns.ts';
import type { TimedStatus, TranscriptReader } from './profile/logs.ts';
import { parseRow } from './profile/logs.ts';

const TAIL_BYTES = 256 * 1024;

/** The status given by the last row of a transcript that has one. */
function lastStatus(reader: TranscriptReader, file: string, size: number): TimedStatus | undefined {
  const lines = readStart(file, Math.min(size, TAIL_BYTES), Math.max(0, size - TAIL_BYTES)).split('\n');
  for (const line of lines.reverse()) {
    const row = parseRow(line);
    const status = reader.statusOf(row);
    if (typeof status === 'string') return { status, ms: Date.parse(textIn(row, 'timestamp')) };
  }
  return undefined;
}

/** The status that was found, if it is newer than what the hooks reported and changes anything. */
function ifNewer(presence: Presence, found: TimedStatus | undefined): StatusChange['status'] | undefined {
  if (!found || found.status === 'other') return undefined;
  const heardMs = presence.delivery?.sentMs ?? secondsToMilliseconds(presence.at);
  if (found.status === 'working')
    return presence.activity === 'permission' && found.ms > heardMs ? 'working' : undefined;
  // The agent's own turn is over, but its sub-agents are still working.
  if (presence.turnEnded && presence.subAgents) return undefined;
  return found.ms >= (presence.promptMs ?? heardMs) ? found.status : undefined;
}

/**
 * Detects what clients raise no event for, such as Esc or a killed process. It writes nothing, and caches enough to be
 * polled every few seconds.
 */
export class AgentWatch {
  private readonly pids = new Map<string, number | null | undefined>();
  private readonly transcripts = new Map<string, { size: number; last?: TimedStatus }>();

  constructor(private readonly host: Host) {}

  private isGone({ pid, space }: ClientProcess, session: Session): boolean {
    const key = `${session.id} ${session.presence?.startedAt} ${pid} ${space}`;
    if (!this.pids.has(key)) this.pids.set(key, localPid(pid, space));
    const local = this.pids.get(key);
    return local === null || (local !== undefined && !this.host.isAlive(local));
  }

  private transcriptStatus(reader: TranscriptReader, file: string): TimedStatus | undefined {
    const size = bestEffort(() => fs.statSync(file).size);
    if (!size) return undefined;
    if (this.transcripts.get(file)?.size !== size)
      this.transcripts.set(file, { size, last: lastStatus(reader, file, size) });
    return this.transcripts.get(file)?.last;
  }

  private statusOf(session: Session): StatusChange['status'] | undefined {
    const { id, client = '', presence } = session;
    if (presence?.clientProcess && this.isGone(presence.clientProcess, session)) return 'gone';
    const reader = isClient(client) ? PROFILES[client].transcript : undefined;
    if (!reader || !presence?.transcript) return undefined;
    const live = reader.liveStatus?.(id, presence);
    if (live === 'spare') return presence.promptMs === undefined ? live : undefined;
    if (presence.activity === 'waiting') return undefined;
    if (typeof live === 'string') return presence.activity === 'working' ? live : undefined;
    const written = ifNewer(presence, this.transcriptStatus(reader, presence.transcript));
    // A finished tool does not prove that the agent is working: the next tool's dialog may be open.
    return written === 'working' && live?.status === 'other' ? undefined : (written ?? ifNewer(presence, live));
  }

  changes(state: State, now: number): StatusChange[] {
    const sessions = presentSessions(state, now);
    if (this.pids.size + this.transcripts.size > 8 * sessions.length)
      for (const cache of [this.pids, this.transcripts]) cache.clear();
    return sessions.flatMap((session) => {
      const status = this.statusOf(session);
      return status ? [{ session: session.id, heard: session.heard, status }] : [];
    });
  }
}
