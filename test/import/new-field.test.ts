import { expect, onTestFinished, test } from 'vitest';
import { withFields } from '../../src/features/import/apply/fields.ts';
import { LeftOut } from '../../src/features/import/reading.ts';
import { DATE } from '../../src/model/records/shapes.ts';
import { TASK_FIELDS } from '../../src/model/records/task.ts';
import { importText } from '../support/importing.ts';
import { exchangeAll, twoMachines } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

// A field that is added to the table of fields, and nowhere else, travels like the others.

function addReviewField(): void {
  const edit = { label: 'Review', value: 'date', help: 'the day to review it' };
  Object.assign(TASK_FIELDS, { review: { shape: DATE, unset: 'absent', onSplit: 'moves', edit } });
  onTestFinished(() => void Reflect.deleteProperty(TASK_FIELDS, 'review'));
}

const firstTask = (box) => box.context().store.read((state) => state.task(1));

test("importing another store again brings a new field's changes, unless it was changed here", async () => {
  addReviewField();
  const [from, to] = [new Sandbox(), new Sandbox()];
  async function reviewAfter(line) {
    await from.ok(line);
    await importText(to, 'todo', await from.ok('export'));
    return firstTask(to).review;
  }
  expect(await reviewAfter('task add One')).toBeUndefined();
  expect(await reviewAfter('task edit 1 --review 2026-07-01')).toBe('2026-07-01');
  expect(await reviewAfter('task edit 1 --review 2026-07-02')).toBe('2026-07-02');
  await to.ok('task edit 1 --review 2026-08-01');
  expect(await reviewAfter('task edit 1 --review 2026-07-03')).toBe('2026-08-01');
});

test('a new field that a reader gives is merged into its task', async () => {
  addReviewField();
  const box = new Sandbox();
  await box.ok('task add One', 'task edit 1 --link https://example.com/1');
  const given: object = { review: '2026-07-01' };
  expect(withFields(firstTask(box), {}, given, new LeftOut())).toMatchObject({
    title: 'One',
    link: 'https://example.com/1',
    review: '2026-07-01',
  });
});

test('a new field reaches the other machines', async () => {
  addReviewField();
  const { a, b } = await twoMachines('task add One');
  await a.ok('task edit 1 --review 2026-07-01');
  await exchangeAll(a, b);
  expect(firstTask(b).review).toBe('2026-07-01');
});
