import path from 'node:path';
import { Refusal } from '../../../base/errors/refusal.ts';
import { actingOn } from '../../../dashboard/actions/binding.ts';
import { byDigit, confirm, isWorkable, question } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import { modelOf, selector, viewState } from '../../../dashboard/state/selector.ts';
import { problemAlert, topRowOf } from '../../../dashboard/state/top-rows.ts';
import type { Binding, Dash, Outcome, UiState } from '../../../dashboard/state/types.ts';
import { openWindow } from '../../../dashboard/terminal/pane.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { nextTasks } from '../../planning/model/next.ts';
import { agentStatuses } from '../../tasks/selectors/activity.ts';
import { CLIENTS, type Client, isClient } from '../clients/index.ts';
import { planResume, planStart } from '../launch/plan.ts';
import { sessionVariables } from '../launch/run.ts';
import { openTickets, type Ticket } from '../launch/ticket.ts';
import { programOf } from '../profile/program.ts';

// Starting and resuming agents from the dashboard. The window runs `todo-run`, so tmux is given ids and no one's text.

const launches = viewState<{ tickets: readonly Ticket[] }>({ tickets: [] });

export const checkLaunches = (dash: Dash): void => launches.update(dash, { tickets: openTickets(dash.context) });

/** A client that has run no hook by now is stuck at a dialog, or does not run our hooks. */
const START_SECONDS = 30;

export const launchAlerts = selector(
  (ui) => [launches.get(ui).tickets, ui.now],
  (tickets, now) =>
    tickets
      .filter(({ at }) => now - at >= START_SECONDS)
      .map(({ name, client, task }) =>
        problemAlert(`launch ${name}`, `No word from ${client} on task ${task}`, 'See its window, or: todo doctor'),
      ),
);

/** Runs `todo-run` in a new tmux window. Outside tmux, shows the command. */
function runInWindow({ context, desktop }: Dash, name: string, args: readonly string[], done: string): Outcome {
  if (context.isDemo) return 'The demo starts no agent.';
  if (!context.env.TMUX) {
    const command = ['todo-run', ...args].join(' ');
    return confirm('Not in tmux. Run this in a terminal:', [command], 'copy it', () => {
      desktop.copy(command);
      return 'Copied the command.';
    });
  }
  // The tmux server may have been started from an agent's shell, but it is the person who pressed the key.
  openWindow(
    context,
    name,
    [context.node, path.join(context.programs, 'todo-run.cjs'), ...args],
    sessionVariables(context),
  );
  return done;
}

export function resume(dash: Dash, session: Session): Outcome {
  const { client } = planResume(dash.context, session);
  return runInWindow(
    dash,
    `${client} ${session.task ?? ''}`.trim(),
    ['--resume', session.id],
    `Resumed ${client} in a new window.`,
  );
}

function start(dash: Dash, client: Client, task: Task, inWorktree: boolean): Outcome {
  // Planning it here shows a refusal in the dashboard, and opens no window for it.
  planStart(dash.context, dash.model.state, { client, task, inWorktree, isFromPerson: true });
  const args = ['--agent', client, '--task', String(task.id), ...(inWorktree ? ['--worktree'] : [])];
  return runInWindow(dash, `${client} ${task.id}`, args, `Started ${client} on ${quoted(task)}.`);
}

/** Asks which of the installed clients to use, and remembers the answer. */
function askClient(dash: Dash, title: string, then: (client: Client) => Outcome): Outcome {
  const installed = CLIENTS.filter((client) => dash.context.isDemo || programOf(dash.context, client));
  if (installed.length === 0)
    throw new Refusal('no-client', 'No agent client is on PATH.', `Install one of ${CLIENTS.join(', ')}.`);
  const choices = byDigit(installed, (client) => ({
    label: client,
    answer() {
      dash.set({ client });
      return then(client);
    },
  }));
  return question(() => ({ title, choices }));
}

function handOver(dash: Dash, task: Task, inWorktree: boolean): Outcome {
  const { client = '' } = dash.ui;
  const startWith = (chosen: Client) => start(dash, chosen, task, inWorktree);
  return isClient(client) && programOf(dash.context, client)
    ? startWith(client)
    : askClient(dash, `Hand ${quoted(task)} to`, startWith);
}

/** The first task in the plan's order that no agent is on, or is being started on. */
const nextReady = selector(
  (ui) => [modelOf(ui), agentStatuses(ui), launches.get(ui).tickets],
  ({ tree, now }, statuses, tickets) => {
    const taken = [...statuses.map(({ session }) => session.task), ...tickets.map(({ task }) => task)];
    return nextTasks(tree, now).find(({ task }) => !taken.includes(task.id))?.task;
  },
);

function taskToHand(ui: UiState): Task | undefined {
  const node = topRowOf(ui) ? topRowOf(ui)?.task : ui.view.task?.(ui);
  return node && isWorkable(node) ? node.task : nextReady(ui);
}

const NONE_READY = 'No task is ready for an agent; a adds one.';

export const LAUNCH_KEYS: readonly Binding[] = [
  {
    keys: ['R'],
    help: 'hand the task to an agent; with none selected, the next ready one',
    words: 'run start launch',
    hint: 'agent',
    ...actingOn(taskToHand, NONE_READY, (dash, task) => handOver(dash, task, false)),
  },
  {
    keys: [],
    help: 'hand the task to an agent in a new git work tree',
    words: 'run start launch worktree',
    ...actingOn(taskToHand, NONE_READY, (dash, task) => handOver(dash, task, true)),
  },
  {
    keys: [],
    help: 'choose the client that tasks are handed to',
    words: 'agent change',
    run: (dash) => askClient(dash, 'Hand tasks to', (client) => `R now starts ${client}.`),
  },
];
