import fs from 'node:fs';
import type { Context } from '../../app/context.ts';
import { type Finding, fault, note, ok } from '../../app/finding.ts';
import { formatMoment } from '../../base/dates/format.ts';
import { DAY } from '../../base/range.ts';
import { joinedOf, othersIn, statusOf } from './membership.ts';

const SUBJECT = 'machines';
const LONG_UNHEARD = 7 * DAY;

/** Reports on the last exchange, and runs none. A store that is not shared gets no finding. */
export function checkMachines(context: Context): Finding[] {
  const joined = joinedOf(context);
  if (!joined) return [];
  const status = statusOf(joined);
  const { exchangedAt, failure, waiting, machines } = status;
  const now = context.now();
  const last =
    exchangedAt === undefined ? 'It has never exchanged.' : `It last exchanged on ${formatMoment(exchangedAt, now)}.`;
  const unheard = othersIn(status, joined).filter(({ heardAt = 0 }) => now - heardAt > LONG_UNHEARD);
  const state = () => {
    if (!joined.isGit && !fs.existsSync(joined.place))
      return fault(
        SUBJECT,
        `The shared place is missing: ${joined.place}. ${last}`,
        'Mount it or bring it back, and then: todo-sync run',
      );
    if (failure) return fault(SUBJECT, `${failure.message} ${last}`, failure.hint);
    return ok(SUBJECT, `This store is shared as ${joined.name}, one of ${machines.length}. ${last}`);
  };
  return [
    state(),
    ...waiting.map((message) => note(SUBJECT, message)),
    ...unheard.map(({ name }) =>
      note(
        SUBJECT,
        `${name} has not been heard from for over a week.`,
        `If it is gone for good: todo-sync leave ${name}`,
      ),
    ),
  ];
}
