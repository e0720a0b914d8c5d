// Simulates working days in which it is known what the person was doing, and prints how much of that each split misplaces.

import { dayOf } from '../../src/base/dates/calendar.ts';
import { bind } from '../../src/model/binding/bind.ts';
import { pauseTasks } from '../../src/model/binding/pause.ts';
import { emptyHead } from '../../src/model/records/head.ts';
import { LOCAL } from '../../src/model/records/session.ts';
import { buildReport } from '../../src/model/reports/report.ts';
import { beat } from '../../src/model/sessions/beat.ts';
import { NO_ARCHIVE } from '../../src/model/state/archive.ts';
import { Draft } from '../../src/model/state/draft.ts';
import { State } from '../../src/model/state/state.ts';
import { addTask } from '../../src/model/tasks/task.ts';

const DAYS = 200;
const START = Date.parse('2026-06-10T09:00Z') / 1000;
const LENGTH = 8 * 3600;

/** In minutes, as [least, most]: a stay on the main task, a visit to another, and the time between messages. */
const HABITS = {
  'a message every 1–3 min': { stay: [10, 30], visit: [1, 3], pause: [1, 3] },
  'a message every 2–8 min': { stay: [10, 30], visit: [1, 3], pause: [2, 8] },
  'a message every 5–15 min': { stay: [10, 30], visit: [1, 3], pause: [5, 15] },
  'three tasks in equal turns': { stay: [5, 15], visit: [5, 15], pause: [2, 8] },
};

let seed = 1;
function within([least, most]) {
  seed = (seed * 48271) % 2147483647;
  return Math.round(60 * (least + ((most - least) * seed) / 2147483647));
}

/** The part of one day that each split puts on a task which the person was not on. */
function simulate({ stay, visit, pause }) {
  let state = new State(emptyHead(''), NO_ARCHIVE);
  const write = (at, change) => {
    const draft = new Draft(state, START + at, LOCAL);
    change(draft);
    state = new State(draft.head, NO_ARCHIVE);
  };
  write(0, (draft) => ['Main', 'Second', 'Third'].map((title) => addTask(draft, { title })));
  const truth = [0, 0, 0, 0];
  for (let [at, turn] = [0, 0]; at < LENGTH; turn++) {
    const task = turn % 2 === 0 ? 1 : turn % 4 === 1 ? 2 : 3;
    const end = Math.min(LENGTH, at + within(task === 1 ? stay : visit));
    truth[task] += end - at;
    // The person reads before they write, so the first message comes some way into a stay.
    for (let sent = at + Math.min(within([0, 1]), end - at - 1); sent < end; sent += within(pause))
      write(sent, (draft) => (draft.session(`s${task}`) ? beat(draft, `s${task}`) : bind(draft, `s${task}`, task)));
    at = end;
  }
  write(LENGTH, (draft) => pauseTasks(draft, draft.clocked(), { kind: 'none' }));
  const { rows } = buildReport(state, { range: dayOf(START), split: 'equal' }, START + LENGTH);
  const excess = (figure) =>
    rows.reduce((sum, { node, figures }) => sum + Math.max(0, figures[figure] - truth[node.task.id]), 0);
  return { focus: excess('focus') / LENGTH, share: excess('share') / LENGTH };
}

const results = Object.entries(HABITS).map(([name, habit]) => {
  const days = Array.from({ length: DAYS }, () => simulate(habit));
  const mean = (figure) => days.reduce((sum, day) => sum + day[figure], 0) / DAYS;
  return { name, focus: mean('focus'), share: mean('share') };
});
console.log(JSON.stringify(results));
