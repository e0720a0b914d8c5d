import type { Context } from '../../app/context.ts';
import { RECORD_WRITE, transact } from '../../app/transact.ts';
import { dayOf } from '../../base/dates/calendar.ts';
import { dateAfter, dateAt } from '../../base/dates/calendar-date.ts';
import { HOUR, MINUTE } from '../../base/range.ts';
import { bind, unbind } from '../../model/binding/bind.ts';
import { pauseTask } from '../../model/binding/pause.ts';
import { emptyHead } from '../../model/records/head.ts';
import type { Activity } from '../../model/records/session.ts';
import { LOCAL } from '../../model/records/session.ts';
import { beat } from '../../model/sessions/beat.ts';
import { setPresence } from '../../model/sessions/presence.ts';
import { NO_ARCHIVE } from '../../model/state/archive.ts';
import { Draft } from '../../model/state/draft.ts';
import { changeSettings } from '../../model/state/settings.ts';
import { State } from '../../model/state/state.ts';
import { editTask, type TaskEdit } from '../../model/tasks/edit.ts';
import { addItems, blockItem, openItems } from '../../model/tasks/item.ts';
import { Paths, splitPath } from '../../model/tasks/path.ts';
import { answerGap } from '../../model/timeline/answer.ts';
import { addTime } from '../../model/timeline/edit.ts';
import { gapsOn } from '../../model/timeline/gaps.ts';
import { timelineOf } from '../../model/timeline/timeline.ts';
import { finishDraft, stateAt } from '../../model/upkeep.ts';
import { endSession } from '../agents/model/turns.ts';
import { issueInvoice } from '../billing/model/invoices.ts';
import { setTerms } from '../billing/model/terms.ts';
import { parseTerms } from '../billing/terms-words.ts';
import { finishItem } from '../proof/model/proof.ts';
import { closeTask } from '../tasks/close.ts';

const TASKS = {
  oauth: ['acme / api / Fix OAuth refresh', 'bug'],
  limits: ['acme / api / Rate limits', 'feature'],
  hooks: ['acme / api / Webhook retries', 'feature'],
  pricing: ['acme / web / Pricing page', 'feature'],
  access: ['acme / web / Accessibility', 'review'],
  checkout: ['globex / Checkout', 'feature'],
  search: ['globex / Slow search', 'research'],
  upgrade: ['globex / Upgrade Postgres', 'chore'],
  guide: ['initech / API guide', 'docs'],
  export: ['initech / CSV export', 'bug'],
  invoices: ['Invoices', 'chore'],
  notes: ['acme / web / Release notes', 'docs'],
  backups: ['globex / Test the backups', 'chore'],
} as const;
type Name = keyof typeof TASKS;

const AGENTS = { claude: '7c1e40d2-demo-a3f9', codex: '01b8f6c5-demo-7b21', gemini: 'e94a02b7-demo-c04e' };
type Who = keyof typeof AGENTS | 'me';

/** Morning, afternoon, and what a second agent did meanwhile, from thirteen days ago to yesterday. */
const DAYS: [Name, Name, Name?][] = [
  ['pricing', 'upgrade'],
  ['pricing', 'upgrade', 'guide'],
  ['pricing', 'hooks'],
  ['hooks', 'search', 'upgrade'],
  ['hooks', 'guide'],
  ['access', 'search', 'guide'],
  ['hooks', 'pricing'],
  ['access', 'guide', 'export'],
  ['export', 'search'],
  ['checkout', 'access', 'search'],
  ['checkout', 'guide'],
  ['limits', 'checkout', 'export'],
  ['checkout', 'oauth', 'limits'],
];

/** Things that happen at set times, played in order through the operations that real use goes through. */
class Script {
  private readonly events: { at: number; act(draft: Draft): void }[] = [];

  at(at: number, act: (draft: Draft) => void): void {
    this.events.push({ at: Math.round(at), act });
  }

  /** A bind, and then a message every few minutes. */
  work(who: Who, name: Name, from: number, to: number): void {
    this.at(from, (draft) => bind(draft, sessionOf(who), idOf(draft, name)));
    for (let at = from, count = 0; at < to; count++) {
      at = Math.min(to, at + (7 + ((count * 5) % 11)) * MINUTE);
      this.at(at, (draft) => beat(draft, sessionOf(who)));
    }
  }

  leave(who: Who, at: number): void {
    this.at(at, (draft) => unbind(draft, sessionOf(who)));
  }

  play(): State {
    const inOrder = this.events.toSorted((a, b) => a.at - b.at);
    return inOrder.reduce(
      (state, { at, act }) => {
        const draft = new Draft(stateAt(state, at), at, LOCAL);
        act(draft);
        finishDraft(draft);
        return new State(draft.head, NO_ARCHIVE);
      },
      new State(emptyHead(''), NO_ARCHIVE),
    );
  }
}

const sessionOf = (who: Who) => (who === 'me' ? LOCAL : AGENTS[who]);
const idOf = (draft: Draft, name: Name) => new Paths(draft).ensure(splitPath(TASKS[name][0])) as number;

function setUp(draft: Draft): void {
  for (const name of Object.keys(TASKS) as Name[]) editTask(draft, idOf(draft, name), { type: TASKS[name][1] });
  for (const [client, id] of Object.entries(AGENTS)) draft.updateSession(id, { client });
  editTask(draft, idOf(draft, 'oauth'), {
    note: 'Tokens expire mid-request when two tabs refresh at once.\nSafari shows it most often.',
    link: 'https://example.com/acme/api/pull/412',
  });
  const checklist = (name: Name, done: number, ...texts: string[]) => {
    const items = addItems(draft, idOf(draft, name), texts).map(({ item }) => item.id);
    for (const id of items.slice(0, done)) finishItem(draft, id);
    return items;
  };
  checklist(
    'oauth',
    1,
    'Reproduce with two tabs',
    'Write a failing test',
    'Serialise the refresh',
    'Rotate the leaked test token',
    'Note it in the changelog',
  );
  addItems(draft, idOf(draft, 'oauth'), ['Tests pass'], { expect: ['npm', 'test'] });
  checklist('limits', 0, 'Pick an algorithm', 'Send Retry-After');
  const [, , live = 0] = checklist('checkout', 0, 'Address form', 'Tax by region', 'Try a live payment');
  blockItem(draft, live, 'Needs the payment sandbox key from globex');
}

/** The estimates are set against the time so far, which depends on where the weekends fell. */
function plan(draft: Draft): void {
  const inDays = (days: number) => dateAfter(dateAt(draft.now), days);
  const timeline = timelineOf(draft.base, draft.now);
  const hoursBeyond = (name: Name, hours: number) =>
    Math.max(1, Math.round(timeline.secondsOn(idOf(draft, name)) / HOUR) + hours) * HOUR;
  const plans: [Name, TaskEdit][] = [
    ['oauth', { planned: inDays(0), priority: 'high', estimateSeconds: hoursBeyond('oauth', 2), tag: ['auth'] }],
    ['checkout', { due: inDays(3), estimateSeconds: hoursBeyond('checkout', -1), tag: ['launch'] }],
    ['invoices', { due: inDays(-1) }],
    ['notes', { due: inDays(0), estimateSeconds: 45 * MINUTE, tag: ['launch'] }],
    ['search', { planned: inDays(0) }],
    ['access', { due: inDays(5) }],
    ['backups', { priority: 'low', estimateSeconds: HOUR }],
    ['hooks', { planned: inDays(0) }],
  ];
  for (const [name, edit] of plans) editTask(draft, idOf(draft, name), edit);
}

function pastDay(
  script: Script,
  [morning, afternoon, parallel]: (typeof DAYS)[number],
  start: number,
  index: number,
): void {
  const at = (hours: number) => start + hours * HOUR + ((index * 17) % 45) * MINUTE;
  const end = 15.2 + ((index * 7) % 5) * 0.5;
  script.work('claude', morning, at(8.6), at(11.7));
  script.work('claude', afternoon, at(13.1), at(end));
  script.leave('claude', at(end + 0.1));
  // Lunch was a gap on the morning's task. Now and then part of it was a call.
  script.at(at(13.2), (draft) => {
    for (const gap of gapsOn(draft, draft.task(idOf(draft, morning)), draft.now)) {
      if (index % 4 === 1) answerGap(draft, gap, { kind: 'first', seconds: 30 * MINUTE });
      else answerGap(draft, gap, { kind: 'none' });
    }
  });
  if (!parallel) return;
  script.work('codex', parallel, at(13.6), at(15));
  script.leave('codex', at(15.1));
}

function today(script: Script, now: number): void {
  const ago = (minutes: number) => now - minutes * MINUTE;
  script.work('me', 'checkout', ago(300), ago(240));
  script.at(ago(235), (draft) => pauseTask(draft, idOf(draft, 'checkout')));
  script.work('gemini', 'limits', ago(270), ago(170));
  script.work('claude', 'oauth', ago(75), ago(6));
  script.work('codex', 'search', ago(48), ago(11));
  const present = (who: keyof typeof AGENTS, at: number, activity: Activity, project: string) =>
    script.at(at, (draft) =>
      setPresence(draft, AGENTS[who], who, { activity, directory: `/srv/${project}`, typedAt: at }, true),
    );
  present('gemini', ago(170), 'working', 'acme-api');
  present('gemini', ago(128), 'waiting', 'acme-api');
  script.at(ago(80), (draft) => endSession(draft, AGENTS.gemini));
  present('codex', ago(4), 'waiting', 'globex-shop');
  present('claude', ago(1), 'working', 'acme-api');
  script.at(ago(2), (draft) => {
    addTime(draft, idOf(draft, 'invoices'), { start: ago(330), end: ago(305) });
    closeTask(draft, idOf(draft, 'hooks'));
    plan(draft);
  });
  const tick = (name: Name, at: number) =>
    script.at(at, (draft) => {
      for (const { id } of openItems(draft.task(idOf(draft, name))).slice(0, 1)) finishItem(draft, id);
    });
  tick('limits', ago(175));
  tick('oauth', ago(20));
  script.at(dayOf(now, -3).start, (draft) => {
    for (const name of ['pricing', 'upgrade'] as const) closeTask(draft, idOf(draft, name));
  });
}

/** Two clients have terms, and one of them has not paid for the first week. */
function bill(script: Script, now: number): void {
  const first = dayOf(now, -DAYS.length).start;
  const clientId = (draft: Draft, title: string) => new Paths(draft).ensure([title]) as number;
  script.at(first + 1, (draft) => {
    changeSettings(draft, { sender: 'Example Studio\n1 Example Street' });
    for (const [client, rate] of Object.entries({ acme: '95', globex: '110' })) {
      const typed = { rate, currency: 'EUR', tax: '19', dueDays: '3', address: `${client}\n2 Example Road` };
      setTerms(draft, clientId(draft, client), parseTerms(typed, draft.now));
    }
  });
  const end = dayOf(now, -7).start;
  script.at(end + HOUR, (draft) =>
    issueInvoice(draft, clientId(draft, 'globex'), { start: first, end }, { isForced: true }),
  );
}

/** Fills an empty store with a believable two weeks. */
export function fillDemo(context: Context): void {
  const now = context.now();
  const script = new Script();
  script.at(dayOf(now, -DAYS.length).start, setUp);
  DAYS.forEach((tasks, index) => {
    const { start } = dayOf(now, index - DAYS.length);
    const isWeekend = new Date(start * 1000).getDay() % 6 === 0;
    if (!isWeekend || index === DAYS.length - 1) pastDay(script, tasks, start, index);
  });
  today(script, now);
  bill(script, now);
  const { tasks, sessions, next, unassigned, work, places, settings, invoices = [] } = script.play().head;
  const copy = (draft: Draft) => {
    draft.set({ next, unassigned, work, places, settings });
    for (const invoice of invoices) draft.putInvoice(invoice);
    for (const task of tasks) draft.put(task);
    for (const session of sessions)
      draft.updateSession(session.id, { ...session, moves: session.moves?.map((move) => ({ ...move, rev: 0 })) });
  };
  transact(context, copy, RECORD_WRITE);
}
