import type { Command } from 'commander';
import type { View } from '../../../cli/command.ts';
import { type Filter, parseFilter } from '../model/filter.ts';
import type { TypedPlan } from '../words.ts';

// The options of planning, which several commands take.

export const PLAN_OPTIONS = [
  'due',
  'plan',
  'priority',
  'estimate',
  'tag',
  'untag',
] as const satisfies (keyof TypedPlan)[];

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const withPlanOptions = (command: Command): Command =>
  command
    .option('--due <date>', 'such as fri, tomorrow or "in 3 days"; none clears this and the next four')
    .option('--plan <date>', 'the day to work on it')
    .option('--priority <level>', 'high, normal or low')
    .option('--estimate <duration>', 'such as 2h')
    .option('--tag <tag>', 'add a tag; may be repeated', collect)
    .option('--untag <tag>', 'remove a tag', collect);

export const withFilterOption = (command: Command): Command =>
  command.option('--filter <terms>', 'only what matches: words, tag:x, type:bug, priority:high, due:week; - negates');

export const filterOf = ({ state, now }: View, text: string | undefined): Filter | undefined =>
  text === undefined ? undefined : parseFilter(text, { now, weekStart: state.settings.weekStart });
