import { periodsAt } from '../../src/model/clock/clock.ts';
import { secondsIn } from './oracle.ts';

// Whose each second is, worked out one second at a time from what is stored. It shares no code with the timeline.

/** The local date, worked out without the calendar under test. */
export function localDate(at) {
  const date = new Date(at * 1000);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((n) => `${n}`.padStart(2, '0')).join('-');
}

/** Where no beats are listed, as in format 1, every second up to the last one counts as one. */
const beatsOf = (stretches) =>
  stretches.flatMap((each) =>
    each.beats
      ? each.beats.flatMap((list) => list.at)
      : each.lastBeat
        ? secondsIn({ start: each.start, end: each.lastBeat + 1 })
        : [],
  );

const [FAR, YIELDING, LAST] = [1e9, 1e10, 1e11];

/** Stated time comes first, then the nearest beat, then time that yields. */
function rankOf({ task, kind, by, yields, beats }, at) {
  if (yields || by) return task ? YIELDING : LAST;
  return task && kind !== 'tracked'
    ? 0
    : beats.reduce((least, beat) => Math.min(least, Math.abs(at + 0.5 - beat)), FAR);
}

/** The share of a second that each task among its holders has. */
function sharesAt(holders, at) {
  const tasks = holders.filter(({ task }) => task);
  const kept = tasks.map(({ task }) => task.keptShares?.find(({ start, end }) => start <= at && at < end));
  if (kept.every((each) => each?.among === tasks.length) && kept.reduce((sum, { share }) => sum + share, 0) < 1.001)
    return kept.map(({ share }) => share);
  const ranks = holders.map((each) => (holders.length > 1 ? rankOf(each, at) : 0));
  const winners = holders.filter((_, index) => ranks[index] === Math.min(...ranks));
  const loose = winners.filter(({ task }) => !task).length / winners.length;
  const yielding = tasks.filter(({ yields, by }) => yields || by);
  return tasks.map((each) =>
    winners.includes(each) ? 1 / winners.length : yielding.includes(each) ? loose / yielding.length : 0,
  );
}

function holdersOf(state, now, withoutTail) {
  const holders = new Map();
  const hold = (start, end, holder) => {
    for (let at = start; at < end; at++) holders.set(at, [...(holders.get(at) ?? []), holder]);
  };
  for (const task of state.tasks()) {
    const periods = periodsAt(task, now);
    const beats = beatsOf([...periods.filter(({ id }) => id), task.clock ?? {}, ...(task.elsewhere ?? [])]);
    for (const { start, end, kind, lastBeat, by, yields } of periods)
      hold(start, withoutTail && kind === 'tracked' ? Math.min(end, lastBeat) : end, { task, kind, by, yields, beats });
  }
  for (const messages of state.unassignedDuring({ start: 0, end: Infinity })) {
    const { start, lastBeat, window, end = lastBeat + window, yields } = messages;
    if (yields || lastBeat - start >= 300)
      hold(start, Math.min(now, withoutTail ? lastBeat : end), { yields, beats: beatsOf([messages]) });
  }
  return holders;
}

/** `totals`, `shares` and `focus` are by "DATE ID", and `elapsed` is by date. */
export function countSeconds(state, now, withoutTail = false) {
  const counted = { totals: {}, shares: {}, focus: {}, elapsed: {} };
  const add = (figure, key, seconds) => (counted[figure][key] = (counted[figure][key] ?? 0) + seconds);
  for (const [at, holders] of holdersOf(state, now, withoutTail)) {
    const ids = holders.flatMap(({ task }) => task?.id ?? []);
    if (ids.length === 0) continue;
    const [date, shares] = [localDate(at), sharesAt(holders, at)];
    add('elapsed', date, 1);
    for (const [index, id] of ids.entries()) {
      add('totals', `${date} ${id}`, 1);
      add('shares', `${date} ${id}`, shares.reduce((sum, share) => sum + share) / ids.length);
      add('focus', `${date} ${id}`, shares[index]);
    }
  }
  return counted;
}

/** The days on which a timeline differs from the count by a second or more, for any task. */
export function miscounted(timeline) {
  const { focus, totals } = countSeconds(timeline.state, timeline.now);
  const rows = timeline
    .days({ start: 0, end: Infinity })
    .flatMap((day) => day.tasks.map((row) => [`${localDate(day.start)} ${row.id}`, row]));
  const byKey = new Map(rows);
  const wrong = [...new Set([...byKey.keys(), ...Object.keys(totals)])].filter(
    (key) => byKey.get(key)?.total !== totals[key] || Math.abs(byKey.get(key).focus - focus[key]) > 0.999,
  );
  const isWithin = (id, folder) =>
    [id, ...timeline.state.ancestors(timeline.state.task(id)).map((each) => each.id)].includes(folder);
  const sumFor = (folder) => rows.reduce((sum, [, row]) => sum + (isWithin(row.id, folder) ? row.focus : 0), 0);
  return [
    ...wrong,
    ...timeline.state.tasks().flatMap(({ id }) => (timeline.secondsOn(id) === sumFor(id) ? [] : `all of ${id}`)),
  ];
}
