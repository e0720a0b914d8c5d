import fs from 'node:fs';
import { differenceInWeeks } from 'date-fns';
import type { Context } from '../../app/context.ts';
import { readStore } from '../../app/context.ts';
import { type Finding, fault, note, ok } from '../../app/finding.ts';
import { formatMoment } from '../../base/dates/format.ts';
import type { Refusal } from '../../base/errors/refusal.ts';
import { DAY } from '../../base/range.ts';
import { ifPresent } from '../../base/system/errors.ts';
import { plural } from '../../base/text/text.ts';
import { formatId } from '../../format/id.ts';
import { hintOf } from '../../format/remedy.ts';
import { AHEAD } from '../../format/task.ts';
import { isAhead } from '../../model/clock/clock.ts';
import { setAsideIn } from '../../model/replay/future.ts';
import type { State } from '../../model/state/state.ts';
import { nameOf } from '../../model/tasks/folder.ts';
import { buildTree } from '../../model/tasks/tree.ts';
import { BEFORE_EDIT, backupNames } from '../../store/backup.ts';
import { BACKUPS, HEAD_NAME } from '../../store/directory.ts';
import { isDiskFull, withFaultsExplained } from '../../store/faults.ts';
import { pendingBeats } from '../../store/pending.ts';
import { verifyStore } from '../../store/verify.ts';
import { isClient } from '../agents/clients/index.ts';
import { recentHookErrors } from '../agents/hook/log.ts';
import { shortPath } from '../agents/short-path.ts';

const treeFault = (warning: Refusal): Finding => fault('store', warning.message, hintOf(warning));

function futureFindings(state: State, now: number): Finding[] {
  return [
    ...setAsideIn(state, now).map(({ id, start }) =>
      note(
        'store',
        `Beats dated in the future, ${formatMoment(start, now)}, are set aside and not counted.`,
        `Check the system's clock. If they are wrong: todo gap discard ${formatId('gap', id)}`,
      ),
    ),
    ...state
      .clocked()
      .filter((task) => isAhead(task, now))
      .map((task) => note('store', `${nameOf(task)} is ${AHEAD}.`, "Check the system's clock.")),
  ];
}

export function checkStore(context: Context): Finding[] {
  const { store } = context;
  const where = shortPath(context, store.directory);
  const { rev, tasks, future } = readStore(context, (state, now) => ({
    rev: state.head.rev,
    tasks: state.tasks(),
    future: futureFindings(state, now),
  }));
  withFaultsExplained(store.directory, () => ifPresent(() => fs.accessSync(store.directory, fs.constants.W_OK)));
  const waiting = pendingBeats(store).length;
  const { faults, dataFiles } = withFaultsExplained(store.directory, () => verifyStore(store));
  const kept = backupNames(store).filter(
    (name) =>
      name.startsWith(BEFORE_EDIT) && differenceInWeeks(Date.now(), fs.statSync(store.path(BACKUPS, name)).mtime) < 1,
  );
  const restoreArguments = [
    ...(store.snapshot().beforeEdit ? [''] : []),
    ...kept.map((name) => ` ${name.slice(0, -5)}`),
  ];
  return [
    ok('store', rev === 0 ? `${where} is empty so far.` : `${where} holds ${plural(tasks.length, 'task')}.`),
    ...buildTree(tasks).warnings.map(treeFault),
    ...(faults.length === 0 && dataFiles > 0
      ? [ok('store', `Both copies of its ${plural(dataFiles, 'data file')} match their checksums.`)]
      : []),
    ...faults.map(({ cause }) => fault('store', cause, 'Mend it with: todo restore')),
    ...(isDiskFull(store.directory)
      ? [fault('store', 'Its disk is full, so time may not be recorded.', 'Free some space.')]
      : []),
    ...restoreArguments.map((name) =>
      note('store', `${HEAD_NAME} has been changed since it was written.`, `If that was not you: todo restore${name}`),
    ),
    ...future,
    ...(waiting > 0 ? [note('store', `${plural(waiting, 'beat')} will be counted at the next write.`)] : []),
  ];
}

const MAX_ERRORS = 5;

/** An error is a fault for a day, unless its client has sent a beat since. After a week it is not shown. */
export function checkHookErrors(context: Context, lastBeats: Readonly<Record<string, number>>): Finding[] {
  const { store } = context;
  const now = context.now();
  const errors = withFaultsExplained(store.directory, () => recentHookErrors(store)).filter(
    ({ at }) => now - at <= 7 * DAY,
  );
  if (errors.length === 0) return [ok('hook errors', 'None in the last week.')];
  // A mistyped client name never sends a beat, so a beat from any client clears its error.
  const clearedAt = (client: string) =>
    isClient(client) ? (lastBeats[client] ?? 0) : Math.max(0, ...Object.values(lastBeats));
  const latestOfEach = new Map(errors.map((each) => [`${each.client} ${each.message}`, each]));
  return [...latestOfEach.values()]
    .sort((a, b) => b.at - a.at)
    .slice(0, MAX_ERRORS)
    .map(({ at, client, message }) => {
      const text = `${client} on ${formatMoment(at, now)}: ${message}`;
      return now - at > DAY || clearedAt(client) > at
        ? note('hook errors', text)
        : fault('hook errors', text, 'Mend the cause and send a message: a beat that lands clears this.');
    });
}
