import { STATE_GLYPHS } from '../../src/format/task.ts';
import type { TaskState } from '../../src/model/tasks/tree.ts';
import { TEXTURES, type Texture } from '../charts/band.ts';
import { Text } from './Text.tsx';
import { textWidth } from './text-width.ts';
import type { Tone } from './theme.ts';

/** The first two cells of a row that the cursor can rest on. */
export const Pointer = ({ isSelected, isMarked }: { isSelected: boolean; isMarked?: boolean }) => (
  <Text
    tone={isSelected ? 'key' : isMarked ? 'manual' : 'plain'}
  >{`${isSelected ? '❯' : ' '}${isMarked ? '*' : ' '}`}</Text>
);

/** A few words about a task, such as "due Fri". */
export interface Fact {
  readonly text: string;
  readonly tone: Tone;
}

export const factsWidth = (facts: readonly Fact[]): number => textWidth(facts.map(({ text }) => text).join('  '));

export const FactLine = ({ facts }: { facts: readonly Fact[] }) => (
  <Text>
    {facts.map(({ text, tone }, place) => (
      <Text key={place} tone={tone}>
        {place > 0 ? `  ${text}` : text}
      </Text>
    ))}
  </Text>
);

const STATE_TONES: Record<TaskState, Tone> = {
  running: 'running',
  silent: 'warn',
  paused: 'paused',
  idle: 'dim',
  closed: 'dim',
  folder: 'dim',
};

/** A silence that needs no answer, such as a night, is marked quietly. */
export const StateMark = ({ state, isQuiet }: { state: TaskState; isQuiet?: boolean }) => (
  <Text tone={isQuiet && state === 'silent' ? 'dim' : STATE_TONES[state]}>{STATE_GLYPHS[state]}</Text>
);

/** A kind of time in a list, where full blocks would run together from row to row. */
export const TimeMark = ({ texture }: { texture: Texture }) => (
  <Text tone={TEXTURES[texture].tone}>{texture === 'observed' ? '▆' : TEXTURES[texture].text}</Text>
);

export const Heading = ({ title, aside }: { title: string; aside?: string }) => (
  <Text>
    <Text tone="strong">{`  ${title}`}</Text>
    {aside && <Text tone="dim">{`  ${aside}`}</Text>}
  </Text>
);
