import { readStore } from '../../../app/context.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../../base/input-limits.ts';
import { joined } from '../../../base/text/text.ts';
import type { Cli, Group, Reply } from '../../../cli/command.ts';
import type { Variant, VariantOption } from '../../../cli/variants.ts';
import { addVariantOptions, requireOwnOptions } from '../../../cli/variants.ts';
import { parseTaskId } from '../../../format/id.ts';
import { wakePlugins } from '../plugins/directory.ts';
import { addFile } from '../plugins/manage.ts';
import type { PushChoice } from '../push/install.ts';
import type { PushSettings } from '../push/settings.ts';
import { SERVICES } from '../services/index.ts';

/** Reads a line from the terminal without showing it. */
export type AskSecret = (prompt: string) => Promise<string>;

interface AddOptions extends PushChoice {
  readonly name?: string;
  readonly calendar?: string;
  readonly dryRun?: true;
}

const SERVER_OPTIONS: readonly VariantOption[] = [
  {
    flags: '--url <url>',
    help: 'the server, or for caldav one calendar; the password or token is asked for, or read from stdin',
  },
  { flags: '--allow-http', help: 'accept an unencrypted address' },
  { flags: '--task <id>', help: 'the folder to send; for caldav, everything by default' },
  { flags: '--from <date>', help: 'the first day to send; for trackers, the first of this month by default' },
];

const TRACKER_OPTIONS: readonly VariantOption[] = [
  ...SERVER_OPTIONS,
  { flags: '--project <name>', help: 'the project, by name or id' },
  { flags: '--dry-run', help: 'show what would go, and install nothing' },
];

const CALDAV: Variant = {
  name: 'caldav',
  options: [
    ...SERVER_OPTIONS,
    { flags: '--user <name>', help: 'the login' },
    { flags: '--calendar <name>', help: "which of the account's calendars" },
  ],
  examples: ['todo-sync add caldav --url https://cloud.example.com/remote.php/dav/ --user me --calendar Work'],
};

const BUNDLED: readonly Variant[] = [
  CALDAV,
  ...SERVICES.map(({ name, options = [], examples }) => ({
    name,
    options: [...TRACKER_OPTIONS, ...options],
    examples,
  })),
];
const BUNDLED_NAMES = BUNDLED.map(({ name }) => name);

function piped({ io }: Cli, what: string): string {
  const most = INPUT_LIMITS.passwordBytes;
  const bytes = io.input(most, 10_000);
  if (bytes.length > most)
    throw new BadInput('too-long', `Stdin holds more than ${most} bytes.`, `Pipe only the ${what} to it.`);
  return new TextDecoder().decode(bytes).replace(/\r?\n$/, '');
}

/** Asks for the secret or reads it from stdin. It is never an argument, which any other program could read. */
async function secretOf(cli: Cli, askSecret: AskSecret, what: 'Password' | 'Token'): Promise<string> {
  const secret = cli.io.isInteractive() ? await askSecret(`${what}: `) : piped(cli, what.toLowerCase());
  if (!secret)
    throw new BadInput('usage', `No ${what.toLowerCase()} was given.`, 'Type it when asked, or pipe it to stdin.');
  return secret;
}

async function addCalendar(cli: Cli, name: string, options: AddOptions, askSecret: AskSecret): Promise<void> {
  const { addCaldav } = await import('../caldav/install.ts');
  const { checkedUrl } = await import('../http/http.ts');
  const { user, calendar, allowHttp: allowsHttp = false } = options;
  if (options.url === undefined || !user)
    throw new BadInput('usage', 'The calendar plugin needs --url and --user.', 'See: todo-sync add --help');
  const url = checkedUrl(options.url, allowsHttp);
  const { task, from } = options;
  const folder =
    task === undefined ? undefined : readStore(cli.context, (state) => state.task(parseTaskId(state, task)).id);
  const first = from === undefined ? undefined : parseFirstDay(from, cli.context.now());
  await addCaldav(cli.context, {
    name,
    folder,
    from: first,
    url,
    user,
    password: await secretOf(cli, askSecret, 'Password'),
    calendar,
    allowsHttp,
  });
}

export async function dryRunReply({ context }: Cli, name: string, settings: PushSettings): Promise<Reply> {
  const { planRun } = await import('../push/plugin.ts');
  const { steps, leftOut } = planRun(context, settings);
  return {
    json: () => ({
      name,
      dryRun: true,
      steps: steps.map(({ action, label, issue, entry }) => ({
        action,
        label,
        issue,
        date: entry?.date,
        seconds: entry?.seconds,
        text: entry?.text,
      })),
      leftOut,
    }),
    lines: () => [
      ...steps.map(({ action, label, issue }) => joined(' ', `Would ${action}`, label, issue && `on ${issue}`)),
      ...leftOut.map((line) => `Not sent: ${line}`),
      steps.length > 0 ? 'Nothing was changed.' : `${name} has nothing to send.`,
    ],
  };
}

export const addGroup =
  (askSecret: AskSecret): Group =>
  (program, cli) => {
    const added = (name: string, sends?: string): Reply => {
      wakePlugins(cli.context);
      const what = sends && `It sends ${sends}, each day once it is over.`;
      return {
        json: () => ({ name }),
        lines: () => [
          joined(' ', `Added ${name}.`, what, 'It runs in the background after each write; see how with: todo-sync ls'),
        ],
      };
    };
    async function add(plugin: string, options: AddOptions): Promise<Reply> {
      const { name = plugin } = options;
      requireOwnOptions(BUNDLED, plugin, options);
      if (plugin === CALDAV.name) return addCalendar(cli, name, options, askSecret).then(() => added(name));
      if (!BUNDLED_NAMES.includes(plugin)) return added(addFile(cli.context, plugin, BUNDLED_NAMES, options.name));
      const { choosePush } = await import('../push/install.ts');
      const { installBundled } = await import('../plugins/bundled.ts');
      const { settings, summary } = await choosePush(cli.context, name, plugin, options, () =>
        secretOf(cli, askSecret, 'Token'),
      );
      if (options.dryRun) return dryRunReply(cli, name, settings);
      installBundled(cli.context, name, 'push', settings);
      return added(name, summary);
    }
    const command = program
      .command('add <plugin>')
      .description(`install a copy of an executable file, or a bundled plugin: ${BUNDLED_NAMES.join(', ')}`)
      .option('--name <name>', 'what to call it');
    addVariantOptions(command, BUNDLED)
      .examples(...BUNDLED.flatMap(({ examples = [] }) => examples), 'todo-sync add ./timesheet.mjs')
      .action(async (plugin: string, options: AddOptions) => cli.reply(await add(plugin, options)));
  };
