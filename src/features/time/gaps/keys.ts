/** The answers to a gap. The help lists them all, and the question offers those that apply, by `short` in a tiny pane. */
export const GAP_KEYS = {
  all: { key: 'c', short: 'count', help: 'count all of it; over 12 hours asks again' },
  discard: { key: 'd', short: 'discard', help: 'discard it' },
  left: { key: 'x', short: 'left', help: 'you left at the last message: discard it, and the minutes before it' },
  keyboard: { key: 'k', short: 'typing', help: 'count only the time at the keyboard' },
  part: { key: 't', short: 'part', help: 'count part, and discard the rest: 45m, last:45m or until:17:30' },
  split: { key: 's', short: 'split', help: 'give part to any task, and be asked about the rest' },
  move: { key: 'm', short: 'move', help: 'count it for another task' },
  notWork: { key: 'n', short: 'not work', help: 'its project is not work: never ask about messages there' },
  later: { key: 'l', short: 'later', help: 'decide later, and go on to the next' },
  next: { key: 'g', short: 'next', help: 'skip to the next gap' },
  nights: { key: 'D', short: 'nights', help: 'discard every night' },
} as const;
