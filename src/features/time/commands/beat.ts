import { projectIn } from '../../../app/repository.ts';
import { BEAT_WRITE } from '../../../app/transact.ts';
import type { Cli, Group } from '../../../cli/command.ts';
import { newGapLines } from '../../../cli/gap-lines.ts';
import { taskJson } from '../../../cli/json.ts';
import { AHEAD } from '../../../format/task.ts';
import { isAhead } from '../../../model/clock/clock.ts';
import { beat } from '../../../model/sessions/beat.ts';
import { callerPresence, unattended } from '../../../model/state/person.ts';
import { nameOf } from '../../../model/tasks/folder.ts';

/** With `isFromShell`, it counts for the session's task only if the working directory's project is its folder's. */
export const sendBeat = (cli: Cli, isFromShell = false): void =>
  cli.write((view) => {
    if (callerPresence(view.state)?.unattended) throw unattended('keep a clock running');
    const counted = beat(view.state, view.session, { project: isFromShell ? projectIn(cli.host.cwd) : undefined });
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
    .option('--shell', "for a shell's hook: in a project that is not the task's folder's, it counts for no task")
    .action(({ shell }: { shell?: true }) => sendBeat(cli, shell));
};
