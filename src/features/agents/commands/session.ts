import type { Host } from '../../../app/context.ts';
import { isoInstant } from '../../../base/dates/format.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import type { StoreView } from '../../../cli/view.ts';
import { activityOf, timeLeft } from '../../../format/session.ts';
import { LOCAL, type Session } from '../../../model/records/session.ts';
import { presentSessions, secondsLeft } from '../../../model/sessions/presence.ts';
import { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { applyStatusChange } from '../model/turns.ts';
import { AgentWatch } from '../watch.ts';

function list({ state: stored, now }: StoreView, all: boolean, host: Host): Reply {
  const { userHome } = host;
  const state = new Draft(stored, now, LOCAL);
  for (const change of new AgentWatch(host).changes(stored, now)) applyStatusChange(state, change);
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
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('unlisted')
    .description('see the agent conversations')
    .command('ls')
    .alias('list')
    .description('each live session with its client, directory, task and what it is doing')
    .option('--all', "the last week's ended and idle sessions too")
    .action((options: { all?: true }) => cli.read((view) => list(view, options.all ?? false, cli.context)));
};
