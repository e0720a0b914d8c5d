import { PassThrough } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readKeys } from '../../src/dashboard/terminal/keyboard.ts';
import { eventually } from '../support/eventually.ts';

test.each([
  [['jjj'], 'j j j'],
  [['j\r'], 'j enter'],
  [['\x7f\b'], 'backspace backspace'],
  [['\x1b[A\x1bOB\x1b[5~\x1b[F\x1b[Z\t A日👩'], 'up down pageup end shift-tab tab space A 日 👩'],
  [['\x1b', '[A'], 'up'],
  [['\x1b'], 'escape'],
  [['\x1b\x1b'], 'escape escape'],
  [['\x1bj\x1b/\x1b\r'], 'alt-j alt-/ alt-enter'],
  [['\x1b\x1bj'], 'escape alt-j'],
  [['\x1bd\x1bb\x1bf\x1b\x7f\x1bD'], 'alt-d alt-b alt-f alt-backspace alt-D'],
  [['\x1b[1;3D\x1b\x1b[C\x1b[1;5D\x1b[3;5~\x1b[1;3A'], 'alt-left alt-right ctrl-left ctrl-delete alt-up'],
  [['\x1b\x1b[A'], 'escape up'],
  [['\x03'], 'ctrl-c'],
  [['\x1b[<0;12;7M\x1b[<0;12;7m\x1b[<2;1;1Mj'], 'click j'],
  [['\x1b[<6', '4;1;1M\x1b', '[<65;200;1M'], 'wheel-up wheel-down'],
  [['\x1b[M xdj'], 'j'],
  [['\x1b[200~x', 'q\r\x1b[201~j'], 'paste:xq j'],
  [['\x1b\x1b[200~xq\x1b[201~'], 'escape paste:xq'],
  [['\x1b[200~xq\x1b\x1b[201~j'], 'paste:xq j'],
  [['\x1b[200~never ends\x03q'], 'q'],
])('the chunks %j are the keys "%s"', async (chunks, expected) => {
  const input = new PassThrough();
  const keys: string[] = [];
  readKeys(input, ({ name, text }) => keys.push(name === 'paste' ? `paste:${text}` : name));
  for (const chunk of chunks) input.write(chunk);
  await eventually(() => expect(keys.join(' ')).toBe(expected));
});

const UNTIL_ESCAPE = 'a long pause';

test.each([
  [['\x1b', 80, '[A'], 'up'],
  [['\x1b', 80, 'OB'], 'down'],
  [['\x1b', 80, '[', 200, 'A'], 'up'],
  [['\x1b', UNTIL_ESCAPE, '[A'], 'escape up'],
  [['\x1b', 80, '[200~xq\x1b', 200, '[201~'], 'paste'],
  [['\x1b', 80, 'j'], 'escape j'],
  [['\x1b', UNTIL_ESCAPE, '[', 200, 'A'], 'escape [ A'],
  [['j', 80, '[A'], 'j [ A'],
])('with pauses in milliseconds, %j is "%s"', async (steps, expected) => {
  const input = new PassThrough();
  const keys: string[] = [];
  readKeys(input, ({ name }) => keys.push(name));
  for (const step of steps) {
    if (step === UNTIL_ESCAPE) await eventually(() => expect(keys).toContain('escape'));
    else if (typeof step === 'number') await delay(step);
    else input.emit('data', step);
  }
  await eventually(() => expect(keys.join(' ')).toBe(expected));
});
