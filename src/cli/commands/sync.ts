import { pluginNames, pluginsDirectory, wakePlugins } from '../../app/plugins.ts';
import { INPUT_LIMITS } from '../../core/limits.ts';
import { BadInput } from '../../core/refusal.ts';
import { formatMoment, isoInstant } from '../../format/date.ts';
import { joined, plural } from '../../format/text.ts';
import {
  addFile,
  type PluginState,
  pluginStates,
  removePlugin,
  requireFreeName,
  requirePlugin,
  resetPlugin,
} from '../../sync/manage.ts';
import { MORE_TO_DO, runPlugin } from '../../sync/plugin-run.ts';
import { watchPlugins } from '../../sync/watch.ts';
import { type Cli, examples, type Group, type Reply } from '../command.ts';
import type { Program } from '../run.ts';

/** Reads a line from the terminal without showing it. */
export type AskSecret = (prompt: string) => Promise<string>;

interface Adding {
  readonly name?: string;
  readonly url?: string;
  readonly user?: string;
  readonly calendar?: string;
  readonly allowHttp?: true;
}

function pipedPassword({ io }: Cli): string {
  const most = INPUT_LIMITS.passwordBytes;
  const bytes = io.input(most, 10_000);
  if (bytes.length > most)
    throw new BadInput('too-long', `Stdin holds more than ${most} bytes.`, 'Pipe only the password to it.');
  return bytes.toString().replace(/\r?\n$/, '');
}

async function addCalendar(cli: Cli, options: Adding, askSecret: AskSecret): Promise<string> {
  const { addCaldav, checkedUrl } = await import('../../sync/caldav/install.ts');
  const { name = 'caldav', user, calendar, allowHttp: allowsHttp = false } = options;
  if (options.url === undefined || !user)
    throw new BadInput('usage', 'The calendar plugin needs --url and --user.', 'See: todo-sync add --help');
  const url = checkedUrl(options.url, allowsHttp);
  requireFreeName(cli.context, name);
  // Never an argument, where any other program could read it.
  const password = cli.io.isInteractive() ? await askSecret('Password: ') : pipedPassword(cli);
  if (!password) throw new BadInput('usage', 'No password was given.', 'Type it when asked, or pipe it to stdin.');
  await addCaldav(cli.context, { name, url, user, password, calendar, allowsHttp });
  return name;
}

function statesReply(cli: Cli, only?: readonly string[]): Reply {
  const { context } = cli;
  const states = pluginStates(context).filter(({ name }) => only?.includes(name) ?? true);
  const line = ({ name, cursor, lag, running, endedAt, error }: PluginState) =>
    `${name}: ${joined(
      ', ',
      cursor === null ? 'no cursor yet' : `cursor ${cursor}`,
      lag > 0 ? `${plural(lag, 'revision')} behind` : 'up to date',
      running && 'running',
      endedAt !== undefined && `last ran ${formatMoment(endedAt, context.now())}`,
      error && `failed with ${error}`,
    )}`;
  return {
    json: () =>
      states.map(({ endedAt, error, ...state }) => ({
        ...state,
        lastRun: endedAt === undefined ? null : isoInstant(endedAt),
        lastError: error ?? null,
      })),
    lines: () =>
      states.length > 0
        ? states.map(line)
        : [`No plugins. Add one with todo-sync add, or put an executable in ${pluginsDirectory(context)}`],
    exitCode: only && states.some(({ error }) => error) ? 1 : 0,
  };
}

const syncGroup =
  (askSecret: AskSecret): Group =>
  (program, cli) => {
    const done = (name: string, text: string) => cli.reply({ json: () => ({ name }), lines: () => [text] });
    program
      .command('add <plugin>')
      .description('install a copy of an executable file, or "caldav", the bundled calendar plugin')
      .option('--name <name>', 'what to call it')
      .option('--url <url>', 'caldav: the calendar, or with --calendar its server')
      .option('--user <name>', 'caldav: the login; the password is asked for, or read from stdin')
      .option('--calendar <name>', "caldav: which of the account's calendars")
      .option('--allow-http', 'caldav: accept an unencrypted address')
      .addHelpText(
        'after',
        examples(
          'todo-sync add ./timesheet.mjs',
          'todo-sync add caldav --url https://cloud.example.com/remote.php/dav/ --user me --calendar Work',
        ),
      )
      .action(async (plugin: string, options: Adding) => {
        const name =
          plugin === 'caldav' ? await addCalendar(cli, options, askSecret) : addFile(cli.context, plugin, options.name);
        wakePlugins(cli.context);
        done(name, `Added ${name}. It runs in the background after each write; see how with: todo-sync ls`);
      });
    program
      .command('ls')
      .alias('list')
      .description('each plugin with its cursor, its lag and its last error')
      .action(() => cli.reply(statesReply(cli)));
    program
      .command('run [name]')
      .description('run one plugin, or all, now, and wait for the outcome')
      .action(async (name?: string) => {
        const names = name === undefined ? pluginNames(cli.context) : [requirePlugin(cli.context, name)];
        await Promise.all(names.map((each) => runPlugin(cli.context, each)));
        cli.reply(statesReply(cli, names));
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
    program.command('caldav <settings>', { hidden: true }).action(async (file: string) => {
      const { syncCalendar } = await import('../../sync/caldav/plugin.ts');
      const isDone = await syncCalendar(cli.context, file);
      cli.reply({ json: () => ({ isDone }), lines: () => [], exitCode: isDone ? 0 : MORE_TO_DO });
    });
  };

export const syncProgram = (askSecret: AskSecret): Program => ({
  name: 'todo-sync',
  description: 'Manages the plugins that carry your time to other systems.',
  examples: examples('todo-sync add ./timesheet.mjs', 'todo-sync ls', 'todo-sync run caldav'),
  groups: [syncGroup(askSecret)],
});
