import { WEEKDAYS, weekdayNamed } from '../base/dates/calendar.ts';
import { formatDuration, parseDuration } from '../base/dates/duration.ts';
import { parseTimeOfDay } from '../base/dates/when.ts';
import { BadInput } from '../base/errors/refusal.ts';
import { DEFAULT_EVENING } from '../model/clock/night.ts';
import type { Settings } from '../model/records/head.ts';
import { changeSettings } from '../model/state/settings.ts';
import type { State } from '../model/state/state.ts';
import { forgetKeyboardTime } from '../store/keyboard-time.ts';
import type { Group, Reply } from './command.ts';
import { HELP_HEADINGS } from './declare.ts';

/** How one key of `todo config` is read and shown. */
export interface Setting {
  show(settings: Settings): string;
  parse(text: string, settings: Settings): Partial<Settings>;
  /** A setting of an optional feature is listed only once it is set. */
  isUnused?(settings: Settings): boolean;
  /** For completion. */
  readonly choices?: readonly string[];
}

function parseWeekday(text: string): number {
  const day = weekdayNamed(text.trim());
  if (day < 0) throw new BadInput('bad-weekday', `"${text}" is not a day of the week.`, 'For example: monday');
  return day;
}

export function parseSwitch(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (word !== 'on' && word !== 'off')
    throw new BadInput('usage', `"${text}" is neither on nor off.`, 'Give one of those.');
  return word === 'on';
}

const START_VIEWS = ['tasks', 'today'];

function parseStartView(text: string): string {
  const name = START_VIEWS.find((each) => each === text.trim().toLowerCase());
  if (!name)
    throw new BadInput('usage', `The dashboard cannot open on "${text}".`, `Pick ${START_VIEWS.join(' or ')}.`);
  return name;
}

const BASIC_SETTINGS: Record<string, Setting> = {
  window: {
    show: ({ window }) => formatDuration(window) + (window % 60 > 0 ? ` ${window % 60}s` : ''),
    parse: (text) => ({ window: parseDuration(text) }),
  },
  'week-start': {
    show: ({ weekStart }) => WEEKDAYS[weekStart] as string,
    parse: (text) => ({ weekStart: parseWeekday(text) }),
    choices: WEEKDAYS,
  },
  evening: {
    show: ({ evening = DEFAULT_EVENING }) =>
      [Math.floor(evening / 60), evening % 60].map((part) => String(part).padStart(2, '0')).join(':'),
    parse: (text) => ({ evening: parseTimeOfDay(text) }),
  },
  presence: {
    show: ({ presence = true }) => (presence ? 'on' : 'off'),
    parse: (text) => ({ presence: parseSwitch(text) }),
    choices: ['on', 'off'],
  },
  notify: {
    show: ({ notify = true }) => (notify ? 'on' : 'off'),
    parse: (text) => ({ notify: parseSwitch(text) }),
    choices: ['on', 'off'],
  },
  'start-view': {
    show: ({ startView = 'tasks' }) => startView,
    parse: (text) => ({ startView: parseStartView(text) }),
    choices: START_VIEWS,
  },
};

/** weekStart and week_start mean week-start. */
function keyNamed(names: readonly string[], name: string): string {
  const bare = (text: string) => text.toLowerCase().replace(/[-_]/g, '');
  const key = names.find((each) => bare(each) === bare(name));
  if (!key)
    throw new BadInput('bad-setting', `There is no setting "${name}".`, `The settings are: ${names.join(', ')}`);
  return key;
}

const named = (name: string, value: string) => `${name} ${value}`;

export const configGroup =
  (ofFeatures: Record<string, Setting>): Group =>
  (program, cli) => {
    const keys = { ...BASIC_SETTINGS, ...ofFeatures };
    const names = Object.keys(keys);
    function show(settings: Settings, shown: readonly string[], line: (name: string, value: string) => string): Reply {
      const pairs = shown.map((name) => [name, (keys[name] as Setting).show(settings)] as const);
      return {
        json: () => Object.fromEntries(pairs),
        lines: () => pairs.flatMap(([name, value]) => line(name, value).split('\n')),
      };
    }

    const config = program
      .command('config')
      .helpGroup(HELP_HEADINGS.data)
      .completes({ key: () => names, value: (_, words) => keys[words.at(-2) ?? '']?.choices ?? [] })
      .summary('read and change settings')
      .description(`read and change settings: ${names.join(', ')}`)
      .examples('todo config set window 30m', 'todo config set week-start sunday');
    config
      .command('ls')
      .forAgents('unlisted')
      .alias('list')
      .description('every setting')
      .action(() =>
        cli.read(({ state }) =>
          show(
            state.settings,
            names.filter((name) => !keys[name]?.isUnused?.(state.settings)),
            named,
          ),
        ),
      );
    config
      .command('get <key>')
      .forAgents('unlisted')
      .description('one setting')
      .action((name: string) =>
        cli.read(({ state }) => show(state.settings, [keyNamed(names, name)], (_, value) => value)),
      );
    config
      .command('set <key> <value>')
      .description('change a setting; time already tracked stays as it is')
      // So that "-5m" is refused as a duration and not as an option.
      .allowUnknownOption()
      .action((name: string, value: string) => {
        const key = keyNamed(names, name);
        const changeFrom = ({ settings }: State) => (keys[key] as Setting).parse(value, settings);
        const change = cli.context.store.read(changeFrom);
        cli.write(({ state }) => show(changeSettings(state, changeFrom(state)), [key], named));
        if (change.presence === false) forgetKeyboardTime(cli.context.store);
      });
  };
