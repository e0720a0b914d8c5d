import { projectRoot } from '../../app/project.ts';
import { BEAT_WRITE } from '../../app/transact.ts';
import { beat } from '../../core/sessions/beat.ts';
import { callerPresence, unattended } from '../../core/state/person.ts';
import { nameOf } from '../../core/tasks/folder.ts';
import { isAhead } from '../../core/time/clock.ts';
import { AHEAD } from '../../format/task.ts';
import type { Cli, Group } from '../command.ts';
import { taskJson } from '../json.ts';
import { newGapLines } from './task-clock.ts';

/** With `isFromShell`, it counts for the session's task only if the working directory's project is not foreign to that. */
export const sendBeat = (cli: Cli, isFromShell = false): void =>
  cli.write((view) => {
    if (callerPresence(view.state)?.unattended) throw unattended('keep a clock running');
    const counted = beat(view.state, view.session, { project: isFromShell ? projectRoot(cli.host.cwd) : undefined });
    const task = counted ?? view.state.boundTask(view.session);
    const uncounted = task
      ? `${nameOf(task)} is ${task.pausedAt === undefined ? "not this project's" : 'paused'}`
      : 'no task is bound';
    return {
      json: () => (task ? taskJson(view, task.id) : null),
      lines: () =>
        task && isAhead(task, view.now)
          ? [`${nameOf(task)} is ${AHEAD}.`]
          : counted
            ? newGapLines(view)
            : [`Not counted: ${uncounted}.`],
    };
  }, BEAT_WRITE);

export const beatGroup: Group = (program, cli) => {
  program
    .command('beat')
    .summary("keep this session's clock running")
    .description("say that the person is here, which keeps the session's clock running")
    .option('--shell', "for a shell's hook: in a project last worked on under another folder, it is unassigned time")
    .action(({ shell }: { shell?: true }) => sendBeat(cli, shell));
};
