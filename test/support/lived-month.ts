import fs from 'node:fs';
import path from 'node:path';
import { Conversation } from './client.ts';
import { instant } from './instants.ts';
import type { Sandbox } from './sandbox.ts';
import { localDate } from './seconds.ts';

// A freelancer's June, played through the hooks and commands, with a record of what they really did.

const CLIENTS = ['acme', 'globex', 'initech'];
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

export class LivedMonth {
  /** What was really done. The hobby has no client. */
  readonly truth: { start: number; end: number; client?: string; task?: number }[] = [];
  /** All that any agent was told. */
  readonly told: string[] = [];
  private readonly tasks = new Map<string, number>();
  private now = instant('2026-06-01T08:00Z');
  private conversations = 0;

  constructor(
    readonly box: Sandbox,
    private seed: number,
  ) {}

  private random(): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed / 2_147_483_647;
  }

  private minutes = (least: number, most: number) => Math.round(MINUTE * (least + (most - least) * this.random()));
  private chance = (share: number) => this.random() < share;
  private run = (line: string) => this.box.at(this.now).json(line);

  private directory(name: string, isWorkTree = false): string {
    const main = path.join(this.box.home, name);
    fs.mkdirSync(path.join(main, '.git'), { recursive: true });
    if (!isWorkTree) return main;
    const tree = fs.mkdtempSync(`${main}-`);
    fs.writeFileSync(path.join(tree, '.git'), `gitdir: ${main}/.git/worktrees/${path.basename(tree)}\n`);
    return tree;
  }

  /** A third of the conversations are in a new work tree. After the first week, a fifth are never bound. */
  private async open(client?: string, isFirstWeek = false) {
    if (client && (!this.tasks.has(client) || this.chance(0.3)))
      this.tasks.set(client, (await this.run(`task add Work --parent ${CLIENTS.indexOf(client) + 1}`)).id);
    return {
      client,
      task: this.tasks.get(client),
      agent: new Conversation(this.box, 'claude', `s${++this.conversations}`),
      cwd: this.directory(client ?? 'hobby', this.chance(1 / 3)),
      mustBind: client !== undefined && (isFirstWeek || this.chance(0.8)),
    };
  }

  /** The person reads before they write, and then writes every few minutes. */
  private async stay(talk, seconds: number) {
    const { client, task, agent, cwd } = talk;
    const [start, end] = [this.now, this.now + seconds];
    for (let at = start + this.minutes(0, 1); at < end - 30; at += this.minutes(2, 9)) {
      this.told.push(await agent.at(at).prompt({ cwd }));
      if (talk.mustBind) await agent.at(at + 20).runs(`task bind ${task}`);
      talk.mustBind = false;
      await agent.at(at + 30).stop({ cwd });
    }
    this.truth.push({ start, end, client, task });
    this.now = end;
  }

  private async workUntil(end: number, [main, second]) {
    while (this.now < end) {
      await this.stay(main, this.minutes(15, 50));
      if (this.now < end) await this.stay(second, this.minutes(6, 25));
    }
  }

  private async day(midnight: number, isFirstWeek: boolean) {
    this.now = midnight + 8 * HOUR + this.minutes(0, 60);
    const first = Math.floor(this.random() * 3);
    const talks = [await this.open(CLIENTS[first], isFirstWeek)];
    talks.push(await this.open(CLIENTS[(first + (this.chance(0.5) ? 1 : 2)) % 3], isFirstWeek));
    await this.workUntil(midnight + 12 * HOUR, talks);

    const pauses = this.chance(0.3);
    if (pauses) await this.run('task pause --all');
    this.now += this.minutes(40, 75);
    if (pauses && this.chance(0.7)) await this.box.at(this.now).todo('task resume --all');
    await this.workUntil(midnight + 14 * HOUR, talks.toReversed());

    if (this.chance(0.4)) {
      const { client, task } = talks[this.chance(0.5) ? 0 : 1];
      const start = this.now;
      this.now += this.minutes(30, 90);
      this.truth.push({ start, end: this.now, client, task });
    } else if (!isFirstWeek && this.chance(0.5)) await this.stay(await this.open(), this.minutes(20, 60));
    await this.workUntil(midnight + 17 * HOUR, talks);
    if (this.chance(0.5)) await this.run('task pause --all');
  }

  async live(): Promise<this> {
    for (const client of CLIENTS) await this.run(`task add ${client}`);
    const first = instant('2026-06-01T00:00Z');
    for (let day = 0; day < 30; day++) if (day % 7 < 5) await this.day(first + day * DAY, day < 7);
    this.box.at('2026-07-01T08:00Z');
    return this;
  }

  /** A calendar has a meeting to the quarter of an hour. */
  private entryFor({ start, end, task }): string {
    const [from, to] = [start, end].map((at) => new Date(Math.round(at / 900) * 900_000).toISOString());
    return `time add ${task} --from ${from} --to ${to}`;
  }

  /**
   * Each open gap gets one answer for all of it, by what most of it was, and a meeting for another task is entered from
   * the calendar. Nights are not asked about.
   */
  async answer(): Promise<number> {
    for (let answers = 0; ; answers++) {
      const [gap] = await this.box.json('gap ls');
      if (!gap) return answers;
      const [start, end] = [gap.start, gap.end].map((at) => Date.parse(at) / 1000);
      const isOwn = ({ client }) => !gap.project || path.basename(gap.project) === (client ?? 'hobby');
      const inside = this.truth.filter((each) => each.start < end && each.end > start && isOwn(each));
      const seconds = inside.reduce((sum, each) => sum + Math.min(end, each.end) - Math.max(start, each.start), 0);
      const { task } = inside[0] ?? {};
      const isWork = task && (gap.task === null || seconds > gap.seconds / 2);
      if (!isWork) await this.box.ok(`gap discard ${gap.id} ${gap.task === null ? '--not-work' : '--left'}`);
      else if (gap.task === null || gap.task === task) await this.box.ok(`gap credit ${gap.id} --to ${task}`);
      else await this.box.ok(`gap discard ${gap.id} --left`, this.entryFor(inside[0]));
    }
  }

  /** The sum of how far each client's month or each client's day is off, either way, as a part of the true hours. */
  async wrongShare(by: 'month' | 'day'): Promise<number> {
    const { rows, tasks } = await this.box.json('report last-month');
    const errors = new Map<string, number>();
    const add = (date: string, client: string, seconds: number) => {
      const key = by === 'day' ? `${date} ${client}` : client;
      errors.set(key, (errors.get(key) ?? 0) + seconds);
    };
    const billable = this.truth.filter(({ client }) => client);
    for (const { start, end, client } of billable) add(localDate(start), client, start - end);
    for (const { date, task, focusSeconds } of rows)
      add(date, CLIENTS[tasks.find(({ id }) => id === task).parent - 1], focusSeconds);
    const wrong = [...errors.values()].reduce((sum, seconds) => sum + Math.abs(seconds), 0);
    return wrong / billable.reduce((sum, { start, end }) => sum + end - start, 0);
  }
}
