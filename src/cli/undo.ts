import { redo, undo } from '../app/undo.ts';
import type { Group } from './command.ts';
import { withTaken } from './command.ts';

export const undoGroup: Group = (program, cli) => {
  program
    .command('undo')
    .canBeForced()
    .summary("take back this session's last change")
    .description("take back this session's last change; beats and others' changes stay")
    .option('--skip', 'leave that change in place, so that the one before it is next')
    .action(({ skip }: { skip?: true }) => {
      const { label, taken } = undo(cli.context, skip);
      cli.reply(
        withTaken(
          {
            json: () => (skip ? { skipped: label } : { undone: label }),
            lines: () => [`${skip ? 'Passed over' : 'Undid'} ${label}.`],
          },
          taken,
        ),
      );
    });
  program
    .command('redo')
    .canBeForced()
    .summary("take back this session's last undo")
    .description("take back this session's last undo, unless it has made a change since")
    .action(() => {
      const { label, taken } = redo(cli.context);
      cli.reply(withTaken({ json: () => ({ redone: label }), lines: () => [`Redid ${label}.`] }, taken));
    });
};
