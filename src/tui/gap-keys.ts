/** The gap prompt's keys. The key table lists them, and the prompt offers those that apply. */
export const GAP_KEYS = {
  all: { key: 'c', help: 'credit all of it; a night or an old gap asks again' },
  absent: { key: 'o', help: 'credit only what no other task covers' },
  discard: { key: 'd', help: 'discard it' },
  keyboard: { key: 'k', help: 'credit only the time at the keyboard' },
  part: { key: 't', help: 'credit part, and discard the rest: 45m, last:45m or until:17:30' },
  split: { key: 's', help: 'give part to any task, and be asked about the rest' },
  move: { key: 'm', help: 'credit it to another task' },
  later: { key: 'l', help: 'decide later' },
  next: { key: 'g', help: 'skip to the next gap' },
  old: { key: 'D', help: 'discard every night and old gap' },
} as const;
