import { BEAT } from '../app/transact.ts';
import { isAhead } from '../core/clock.ts';
import { nameOf } from '../core/folder.ts';
import { beat } from '../core/session.ts';
import { AHEAD } from '../format/task.ts';
import type { Cli, Group } from './command.ts';
import { taskJson } from './json.ts';
import { newGapLines } from './task-clock.ts';

export const sendBeat = (cli: Cli): void =>
  cli.write((view) => {
    const task = beat(view.state, view.session);
    const uncounted = task ? `${nameOf(task)} is paused` : 'no task is bound';
    return {
      json: () => (task ? taskJson(view, task.id) : null),
      lines: () =>
        task && isAhead(task, view.now)
          ? [`${nameOf(task)} is ${AHEAD}.`]
          : task?.clock
            ? newGapLines(view)
            : [`Not counted: ${uncounted}.`],
    };
  }, BEAT);

export const beatGroup: Group = (program, cli) => {
  program
    .command('beat')
    .description("say that the person is here, which keeps the session's clock running")
    .action(() => sendBeat(cli));
};
