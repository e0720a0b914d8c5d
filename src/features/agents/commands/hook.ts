import { namesSession } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { projectIn } from '../../../app/repository.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../../base/input-limits.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { toAscii, wantsAscii } from '../../../base/text/ascii.ts';
import { joined, safeJson, TMUX_COLUMNS, tmuxLiteral } from '../../../base/text/text.ts';
import type { Cli, Group } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { taskJson } from '../../../cli/json.ts';
import { hintOf } from '../../../format/remedy.ts';
import type { Task } from '../../../model/records/task.ts';
import { type Timeline, timelineOf } from '../../../model/timeline/timeline.ts';
import { textIn } from '../adapter/events.ts';
import { CLIENTS } from '../clients/index.ts';
import { briefOf } from '../hook/brief.ts';
import { GUIDE } from '../hook/guide.ts';
import { runHook } from '../hook/hook.ts';
import { isWholePayload, parsePayload } from '../hook/payload.ts';
import { narrowStatusLine, statusLine, statusTask } from '../hook/statusline.ts';
import { hubBrief } from '../hub/brief.ts';

const PAYLOAD_MS = 350;
/** How long to wait for stdin. It is short because tmux leaves a status command's stdin open and empty. */
const STATUS_MS = 100;

export function serveHook(cli: Cli, words: readonly string[]): void {
  const input = cli.io.input(INPUT_LIMITS.payloadBytes, PAYLOAD_MS, isWholePayload);
  // If the environment is invalid there is no log to write to, but the hook must still not block the prompt.
  bestEffort(() => {
    const output = runHook(cli.context, words, input);
    if (output) cli.io.out(`${safeJson(output)}\n`);
  });
}

/** Escapes last, because converting a symbol to ASCII can produce a #. */
function tmuxLine({ host }: Cli, timeline: Timeline, task: Task | undefined): string {
  const line = narrowStatusLine(timeline, task, TMUX_COLUMNS);
  return tmuxLiteral(wantsAscii(host.env) ? toAscii(line) : line);
}

export function printStatusLine(cli: Cli, isForTmux = false): void {
  let piped = '';
  if (!isForTmux && !namesSession(cli.context)) {
    const input = cli.io.input(INPUT_LIMITS.payloadBytes, STATUS_MS, isWholePayload);
    bestEffort(() => {
      piped = textIn(parsePayload(input), 'session_id');
    });
  }
  try {
    cli.read((view) => {
      const task = statusTask(view.state, piped || view.session, view.now);
      const timeline = timelineOf(view.state, view.now);
      return {
        json: () => (task ? taskJson(view, task.id) : null),
        lines: () => [isForTmux ? tmuxLine(cli, timeline, task) : statusLine(timeline, task)],
      };
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'not-printed') throw error;
    // A status line shows no output from a command that fails, so report the error and exit 0.
    const [{ code, message }, hint] = [error, hintOf(error)];
    cli.reply({
      json: () => ({ error: { code, message, hint } }),
      lines: () => [isForTmux ? '! todo has a fault: todo doctor' : '! todo cannot read its store: todo doctor'],
      warnings: [message, hint],
    });
  }
}

export const hookGroup: Group = (program, cli) => {
  program
    .command('hook [client...]')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('unlisted')
    .summary("handle a client's event; setup installs it")
    .usage([...CLIENTS, 'generic'].join('|'))
    .description("act on a client's hook payload from stdin; always exits 0")
    .allowUnknownOption()
    .action((words: string[]) => serveHook(cli, words));
  program
    .command('statusline')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('unlisted')
    .description('the task, its time, items done and gaps, in one line')
    .option('--tmux', `for tmux's status line: a # stays a #, and it fits ${TMUX_COLUMNS} columns`)
    .examples("set -g status-right '#(todo statusline --tmux)'    # in ~/.tmux.conf")
    .action(({ tmux }: { tmux?: true }) => printStatusLine(cli, tmux));
  program
    .command('guide')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('allow')
    .description('the method of items and proof, for an agent')
    .action(() => cli.reply({ json: () => ({ guide: GUIDE }), lines: () => GUIDE.split('\n') }));
  program
    .command('brief')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('allow')
    .description('what a conversation is told at its start')
    .action(() =>
      cli.read(({ state, session, now }) => {
        const root = projectRoot(cli.context.cwd);
        const brief = joined('\n\n', briefOf(state, session, projectIn(root), now), hubBrief(cli.context, root));
        return { json: () => ({ brief }), lines: () => brief.split('\n') };
      }),
    );
};
