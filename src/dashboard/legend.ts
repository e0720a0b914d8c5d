import { TEXTURES, type Texture } from '../../components/charts/band.ts';
import type { HelpGroup } from '../../components/shell/Help.tsx';
import { BILLED_MARK } from '../../components/time/Timeline.tsx';
import { STATE_GLYPHS } from '../format/task.ts';
import { SOURCE_WORDS } from '../format/time-words.ts';

const time = (texture: Texture, help: string) => ({
  key: TEXTURES[texture].text.repeat(3),
  tone: TEXTURES[texture].tone,
  help,
});

/** What the help says of the marks. */
export const LEGEND: readonly HelpGroup[] = [
  {
    title: 'Marks',
    keys: [
      { key: STATE_GLYPHS.running, tone: 'running', help: 'its clock is running' },
      { key: STATE_GLYPHS.silent, tone: 'warn', help: 'stopped: no messages' },
      { key: STATE_GLYPHS.paused, tone: 'paused', help: 'paused' },
      { key: `${STATE_GLYPHS.idle} ${STATE_GLYPHS.closed}`, tone: 'dim', help: 'open; closed' },
      { key: '▾ ▸', tone: 'dim', help: 'a folder; a folded one' },
      { key: '2/6', tone: 'dim', help: 'items done, of all' },
      { key: '~2h', tone: 'dim', help: 'an estimate' },
      { key: '+auth', tone: 'manual', help: 'a tag' },
      { key: '!high', tone: 'error', help: 'its priority' },
      { key: '*', tone: 'manual', help: 'marked, to change several' },
      { key: '◐', tone: 'warn', help: 'an agent waits for you' },
      { key: '◆', tone: 'error', help: 'blocked; asks permission' },
    ],
  },
  {
    title: 'The day strip, from hour to hour',
    keys: [
      time('observed', `${SOURCE_WORDS.observed} between messages`),
      time('tail', SOURCE_WORDS.tail),
      time('credited', `a gap ${SOURCE_WORDS.credited}`),
      time('held', SOURCE_WORDS.held),
      time('manual', SOURCE_WORDS.manual),
      time('imported', SOURCE_WORDS.imported),
      time('gap', 'a gap: not counted yet'),
      { key: '│', help: 'now' },
    ],
  },
];

export const BILLING_LEGEND: HelpGroup = {
  title: 'Marks of billing',
  keys: [
    { key: BILLED_MARK, tone: 'accent', help: 'in the timeline: billed' },
    { key: '! 85%', tone: 'warn', help: 'a budget, from 80% used' },
  ],
};
