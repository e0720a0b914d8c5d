import { AgentWatch } from '../../agents/watch.ts';
import type { Host } from '../../app/context.ts';
import { LOCAL, type Session } from '../../core/model.ts';
import { presentSessions, secondsLeft } from '../../core/sessions/presence.ts';
import { applySighting } from '../../core/sessions/turns.ts';
import { Draft } from '../../core/state/draft.ts';
import { nameOf } from '../../core/tasks/folder.ts';
import { isoInstant } from '../../format/date.ts';
import { activityOf, timeLeft } from '../../format/session.ts';
import { joined } from '../../format/text.ts';
import { abbreviateHome } from '../../platform/paths.ts';
import type { Group, Reply, View } from '../command.ts';

function list({ state: stored, now }: View, all: boolean, host: Host): Reply {
  const { userHome } = host;
  const state = new Draft(stored, now, LOCAL);
  for (const sighting of new AgentWatch(host).sightings(stored, now)) applySighting(state, sighting);
  const sessions = all ? state.recentSessions() : presentSessions(state, now);
  const json = (session: Session) => ({
    id: session.id,
    client: session.client ?? null,
    directory: session.presence?.directory ?? null,
    task: session.task,
    status: session.ended ? 'ended' : (session.presence?.activity ?? null),
    lastHeard: session.presence ? isoInstant(session.presence.at) : null,
    lastBeat: session.lastBeat === undefined ? null : isoInstant(session.lastBeat),
    secondsLeft: secondsLeft(state, session, now),
    pane: session.presence?.pane ?? null,
  });
  const line = (session: Session) => {
    const task = state.boundTask(session.id);
    const who = joined(' ', session.client, session.id, abbreviateHome(session.presence?.directory ?? '', userHome));
    return `${who}: ${joined(', ', task ? nameOf(task) : 'no task', activityOf(session, now), timeLeft(state, session, now))}`;
  };
  return {
    json: () => sessions.map(json),
    lines: () => (sessions.length > 0 ? sessions.map(line) : ['No live sessions.']),
  };
}

export const sessionGroup: Group = (program, cli) => {
  program
    .command('session')
    .description('see the agent conversations')
    .command('ls')
    .alias('list')
    .description('each live session with its client, directory, task and what it is doing')
    .option('--all', "the last week's ended and idle sessions too")
    .action((options: { all?: true }) => cli.read((view) => list(view, options.all ?? false, cli.context)));
};
