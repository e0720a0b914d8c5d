import { formatMoment, isoInstant } from '../../../base/dates/format.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { joined, plural } from '../../../base/text/text.ts';
import type { Cli, Group, Reply } from '../../../cli/command.ts';
import type { Program } from '../../../cli/run.ts';
import { atMost } from '../../../format/task.ts';
import { exchangeNow, machinesGroup } from '../../machines/commands.ts';
import { otherLead } from '../../machines/membership.ts';
import { pluginNames, pluginsDirectory, wakePlugins } from '../plugins/directory.ts';
import { type PluginState, pluginStates, removePlugin, requirePlugin, resetPlugin } from '../plugins/manage.ts';
import { runPlugin, waitsUntil } from '../plugins/run.ts';
import { watchPlugins } from '../plugins/watch.ts';
import { type AskSecret, addGroup, dryRunReply } from './add.ts';

const MOST_LEFT_OUT = 10;

function statesReply(cli: Cli, only?: readonly string[]): Reply {
  const { context } = cli;
  const states = pluginStates(context).filter(({ name }) => only?.includes(name) ?? true);
  const lead = otherLead(context);
  const line = ({ name, cursor, lag, running, endedAt, error, retryAt }: PluginState) =>
    lead
      ? `${name}: not run here, since ${lead} leads`
      : `${name}: ${joined(
          ', ',
          cursor === null ? 'no cursor yet' : `cursor ${cursor}`,
          lag > 0 ? `${plural(lag, 'revision')} behind` : 'up to date',
          running && 'running',
          endedAt !== undefined && `last ran ${formatMoment(endedAt, context.now())}`,
          retryAt !== undefined && `will try again at ${formatMoment(retryAt, context.now())}`,
          error && `failed with ${error}`,
        )}`;
  const linesOf = (state: PluginState) => [
    line(state),
    ...atMost(
      state.leftOut.map((each) => `Not sent: ${each}`),
      MOST_LEFT_OUT,
      'todo-sync ls --json',
    ).map((each) => `  ${each}`),
  ];
  return {
    json: () =>
      states.map(({ endedAt, error, retryAt, leftOut, ...state }) => ({
        ...state,
        lastRun: endedAt === undefined ? null : isoInstant(endedAt),
        lastError: error ?? null,
        retryAt: retryAt && isoInstant(retryAt),
        leftOut: leftOut.length > 0 ? leftOut : undefined,
      })),
    lines: () =>
      states.length > 0
        ? states.flatMap(linesOf)
        : [`No plugins. Add one with todo-sync add, or put an executable in ${pluginsDirectory(context)}`],
    exitCode: only && states.some(({ error }) => error) ? 1 : 0,
  };
}

async function dryRunOf(cli: Cli, name: string | undefined): Promise<Reply> {
  const { pushSettingsOf } = await import('../push/install.ts');
  const settings = name === undefined ? undefined : pushSettingsOf(cli.context, requirePlugin(cli.context, name));
  if (name === undefined || !settings)
    throw new BadInput(
      'usage',
      '--dry-run takes the name of a plugin for a tracker.',
      'For example: todo-sync run toggl --dry-run',
    );
  return dryRunReply(cli, name, settings);
}

const syncGroup: Group = (program, cli) => {
  const done = (name: string, text: string) => cli.reply({ json: () => ({ name }), lines: () => [text] });
  program
    .command('ls')
    .alias('list')
    .description('each plugin with its cursor, its lag and its last error')
    .action(() => cli.reply(statesReply(cli)));
  program
    .command('run [name]')
    .description('exchange with other machines and run every plugin, or run one, and wait for the outcome')
    .option('--dry-run', "show what a tracker's plugin would send, and send nothing")
    .action(async (name: string | undefined, { dryRun }: { dryRun?: true }) => {
      if (dryRun) return cli.reply(await dryRunOf(cli, name));
      const names = name === undefined ? pluginNames(cli.context) : [requirePlugin(cli.context, name)];
      const exchanged = name === undefined ? await exchangeNow(cli) : undefined;
      await Promise.all(names.map((each) => runPlugin(cli.context, each, true)));
      if (names.some((each) => waitsUntil(cli.context, each))) wakePlugins(cli.context);
      const reply = statesReply(cli, names);
      if (!exchanged) return cli.reply(reply);
      const lines = () => [...exchanged.lines, ...(names.length > 0 ? reply.lines() : [])];
      cli.reply({ ...reply, lines, warnings: exchanged.trouble, exitCode: exchanged.hasFailed ? 1 : reply.exitCode });
    });
  program
    .command('reset <name>')
    .description("forget a plugin's cursor, so that its next run sends everything")
    .action(async (name: string) => {
      await resetPlugin(cli.context, name);
      done(name, `Reset ${name}. Its next run is a full one: todo-sync run ${name}`);
    });
  program
    .command('rm <name>')
    .description('remove a plugin with its cursor and credentials; what it has sent stays')
    .action(async (name: string) => {
      await removePlugin(cli.context, name);
      done(name, `Removed ${name}.`);
    });
  program.command('watch', { hidden: true }).action(() => watchPlugins(cli.context));
  const bundled = {
    caldav: async () => (await import('../caldav/plugin.ts')).syncCalendar,
    push: async () => (await import('../push/plugin.ts')).pushEntries,
  };
  for (const [command, load] of Object.entries(bundled))
    program.command(`${command} <settings>`, { hidden: true }).action(async (file: string) => {
      const [{ runBundled }, send] = await Promise.all([import('../plugins/bundled.ts'), load()]);
      const exitCode = await runBundled(cli.context, command === 'caldav' ? 'caldav' : 'tracker', (report) =>
        send(cli.context, file, report),
      );
      cli.reply({ json: () => ({ isDone: exitCode === 0 }), lines: () => [], exitCode });
    });
};

export const syncProgram = (askSecret: AskSecret): Program => ({
  name: 'todo-sync',
  description:
    'Shares the store with your other machines, and manages the plugins that carry your time to other systems.',
  examples: ['todo-sync join ~/Dropbox/todo', 'todo-sync add ./timesheet.mjs', 'todo-sync ls', 'todo-sync run caldav'],
  groups: [machinesGroup, addGroup(askSecret), syncGroup],
});
