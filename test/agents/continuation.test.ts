import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { Project } from '../support/project.ts';

async function working(client, allocation = '--turns 3', items = 'A B C D E F') {
  const box = new Project();
  const agent = new Conversation(box, client, 's1', { CLAUDE_PID: '41' });
  await agent.start();
  await agent.runs('task add Ship --bind', `item add ${items}`);
  if (allocation) await box.ok(`task allow 1 ${allocation}`);
  await agent.prompt();
  return { box, agent };
}

/** Ends a turn. Returns the item that the agent is sent on to; Gemini hands the words back as a prompt. */
async function next(agent): Promise<string | undefined> {
  const text = await agent.sentOn();
  if (text && agent.client === 'gemini') await agent.prompt({ prompt: text });
  return text && /item (i\d+)/.exec(text)?.[1];
}

/** Every item that the agent is sent on to, when it does `work` on each. */
async function sentTo(agent, work = (id) => agent.runs(`item done ${id}`)) {
  const ids: string[] = [];
  for (let id = await next(agent); id && ids.length < 20; id = await next(agent)) {
    ids.push(id);
    await work(id);
  }
  return ids;
}

const allocation = async (box) => (await box.ok('task ledger 1')).split('\n').at(-1);

describe.each(CLIENT_NAMES)('%s', (client) => {
  test('with no allocation the agent is never sent on', async () => {
    expect(await sentTo((await working(client, '')).agent)).toEqual([]);
  });

  test('the answer is a plain notice where the client has one, and else blocks the stop', async () => {
    const text =
      'todo: go on with item i1: A\nThen: todo item done i1. If it needs the person: todo item block i1 --reason TEXT';
    expect(await (await working(client)).agent.stop()).toEqual(
      client === 'claude'
        ? { hookSpecificOutput: { hookEventName: 'Stop', additionalContext: text } }
        : { decision: 'block', reason: text },
    );
  });

  test('three turns give three continuations, and another allow adds to them and resets nothing', async () => {
    const { box, agent } = await working(client);
    expect(await sentTo(agent)).toEqual(['i1', 'i2', 'i3']);
    expect(await allocation(box)).toBe('Allocation: 3 of 3 turns used; stopped: the allocation is spent');
    await agent.prompt();
    expect(await sentTo(agent)).toEqual([]);
    expect(await box.ok('task allow 1 --turns 2')).toBe('Allocation of 1 "Ship": 3 of 5 turns used.');
    expect(await sentTo(agent)).toEqual(['i4', 'i5']);
  });

  test('it stops when the minutes are spent, and continued turns are not beats', async () => {
    const { box, agent } = await working(client, '--for 10m');
    let minute = 0;
    const work = (id) => {
      minute += 6;
      return agent.at(`09:${String(minute).padStart(2, '0')}`).runs(`item done ${id}`);
    };
    expect(await sentTo(agent, work)).toEqual(['i1', 'i2']);
    expect(await allocation(box)).toBe('Allocation: 12m of 10m used; stopped: the allocation is spent');
    expect((await box.json('task show 1')).clock.lastBeat).toBe('2026-06-10T09:00:00.000Z');
  });

  test("the last turn's minutes are counted too", async () => {
    const { box, agent } = await working(client, '--turns 1 --for 1h');
    await sentTo(agent, (id) => agent.at('09:07').runs(`item done ${id}`));
    expect((await box.json('task ledger 1')).allocation.usedSeconds).toBe(420);
  });

  test('our words are no beat when they come back as a prompt, and a message typed in that turn is', async () => {
    const { box, agent } = await working(client);
    const lastBeat = async () => (await box.json('task show 1')).clock.lastBeat.slice(11, 16);
    const reason = await agent.sentOn();
    await agent.at('09:05').prompt({ prompt: reason });
    expect(await lastBeat()).toBe('09:00');
    await agent.at('09:06').prompt();
    expect(await lastBeat()).toBe('09:06');
  });

  test('it stops when nothing is left', async () => {
    const { box, agent } = await working(client, '--turns 9', 'A B');
    expect(await sentTo(agent)).toEqual(['i1', 'i2']);
    expect(await allocation(box)).toBe('Allocation: 2 of 9 turns used; stopped: nothing is left');
  });

  test('it passes over what is blocked or waits on that, and stops when no more is left', async () => {
    const { box, agent } = await working(client, '--turns 9', 'A B C');
    await agent.runs('item edit i2 --after i1', 'item block i1 --reason "Ops must issue a key"');
    expect(await sentTo(agent)).toEqual(['i3']);
    expect(await allocation(box)).toBe('Allocation: 1 of 9 turns used; stopped: all that is left is blocked');
    await agent.prompt();
    expect(await sentTo(agent)).toEqual([]);
  });

  test('it stops after two turns with no progress, and adding items is none', async () => {
    const { box, agent } = await working(client, '--turns 9');
    expect(await sentTo(agent, () => agent.runs('item add More'))).toEqual(['i1', 'i1']);
    await agent.send('SessionEnd');
    expect(await allocation(box)).toBe('Allocation: 2 of 9 turns used; stopped: two turns brought no progress');
  });

  test('it stops while the task is paused', async () => {
    const { box, agent } = await working(client);
    expect(await sentTo(agent, () => box.ok('task pause 1'))).toEqual(['i1']);
    expect(await allocation(box)).toBe('Allocation: 1 of 3 turns used; stopped: the task is paused');
  });

  test.each([true, false])('a restart never resumes it, and another allow does (clean exit: %s)', async (isClean) => {
    const { box, agent } = await working(client);
    await agent.runs(`item done ${await next(agent)}`);
    if (isClean) await agent.send('SessionEnd', { reason: 'other' });
    await agent.send('SessionStart.resume');
    await agent.prompt();
    expect(await sentTo(agent)).toEqual([]);
    expect(await allocation(box)).toBe(
      'Allocation: 1 of 3 turns used; stopped: the conversation ended or was restarted',
    );
    await box.ok('task allow 1 --turns 1');
    expect(await sentTo(agent)).toEqual(['i2', 'i3', 'i4']);
  });

  test('what is allowed while the client is closed is there when it comes back', async () => {
    const { box, agent } = await working(client, '');
    await agent.send('SessionEnd', { reason: 'other' });
    await box.ok('task allow 1 --turns 1');
    await agent.send('SessionStart.resume');
    expect(await sentTo(agent)).toEqual(['i1']);
  });

  test('a /clear ends the run, and the ledger says so', async () => {
    const { box, agent } = await working(client);
    await next(agent);
    await agent.send('SessionEnd', { reason: 'clear' });
    const cleared = new Conversation(box, client, 's2', agent.env);
    await cleared.send('SessionStart.clear');
    await cleared.runs('task bind 1');
    expect(await sentTo(cleared)).toEqual([]);
    expect(await allocation(box)).toContain('stopped: the conversation ended or was restarted');
  });
});

test('/compact is no restart', async () => {
  const { agent } = await working('claude');
  const work = async (id) => {
    await agent.send('SessionStart.compact');
    return agent.runs(`item done ${id}`);
  };
  expect(await sentTo(agent, work)).toEqual(['i1', 'i2', 'i3']);
});

test('only the conversation that began a run is sent on, and no sub-agent', async () => {
  const { box, agent } = await working('claude');
  await next(agent);
  const other = new Conversation(box, 'codex', 's2');
  await other.runs('task bind 1');
  expect([await other.stop(), await agent.stop({ agent_id: 'helper' })]).toEqual([undefined, undefined]);
});

test('a turn that cannot be counted is not given', async () => {
  const { box, agent } = await working('claude');
  fs.mkdirSync(box.path('lock'), { recursive: true });
  fs.writeFileSync(path.join(box.path('lock'), `${process.pid}-held`), '');
  expect(await agent.stop()).toBe(undefined);
});

test('the agent is told how to prove the item, or to read what was tried before', async () => {
  const { box, agent } = await working('claude', '--turns 3', 'Test --expect "npm test"');
  const how = async () => (await agent.sentOn()).split('\n')[1];
  expect(await how()).toBe('Prove it with: todo-run --item i1 -- npm test');
  await box.run('i1', 'false');
  expect(await how()).toBe('It has been tried before: read todo task ledger before you repeat anything.');
});

test.each(['', '--turns 0', '--turns 1.5', '--turns many', '--turns 1001', '--for 25h'])(
  '"%s" is no allocation',
  async (options) => {
    const { box } = await working('claude', '');
    expect((await box.refused(`task allow 1 ${options}`, 2))[0]).toBe(
      'An allocation is 1 to 1000 turns, up to 24 hours, up to 10B tokens, or several of these.',
    );
  },
);
