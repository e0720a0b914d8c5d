import type { Declaration } from '../../../cli/declare.ts';
import type { StoreView } from '../../../cli/view.ts';
import { type Filter, parseFilter } from '../model/filter.ts';

export const withFilterOption = (command: Declaration): Declaration =>
  command.option('--filter <terms>', 'only what matches: words, tag:x, type:bug, priority:high, due:week; - negates');

export const filterOf = ({ state, now }: StoreView, text: string | undefined): Filter | undefined =>
  text === undefined ? undefined : parseFilter(text, { now, weekStart: state.settings.weekStart });
