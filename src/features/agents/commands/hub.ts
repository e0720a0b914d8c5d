import path from 'node:path';
import { projectRoot, readProjectText } from '../../../app/project.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { plural } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { taskNamed } from '../../../cli/view.ts';
import { HUB, headingsOf, LOG, readHubFile, requireHeadings, SCRIPT } from '../hub/files.ts';
import { addScript, type Handoff, handOff, handoffTask, initHub, noHub } from '../hub/handoff.ts';
import { checkPage, linesOf } from '../hub/page.ts';

function init(
  root: string,
  programs: string,
  { headings, standalone }: { headings?: string; standalone?: true },
): Reply {
  const made = initHub(root, headings === undefined ? undefined : requireHeadings(headings.split(','), '--headings'));
  if (standalone && addScript(root, programs)) made.push(SCRIPT);
  const ciStep = standalone ? `- run: node ${SCRIPT} check` : '- run: todo hub check';
  const briefCommand = standalone && `node ${SCRIPT} brief`;
  return {
    json: () => ({ root, made, ciStep, briefCommand }),
    lines: () => [
      made.length > 0 ? `Made ${made.join(', ')} in ${root}.` : `${HUB} and ${LOG} are already there.`,
      `Keep the hub small with this CI step${standalone ? '' : ', after todo-tui is installed'}:`,
      `  ${ciStep}`,
      ...(briefCommand
        ? ['Where todo-tui is not installed, have a start hook or AGENTS.md run:', `  ${briefCommand}`]
        : []),
    ],
  };
}

function hubText(root: string): string {
  const text = readHubFile(root, HUB);
  if (text === undefined) throw noHub(root);
  return text;
}

function check(cwd: string, file: string | undefined): Reply {
  const given = file === undefined ? undefined : path.resolve(cwd, file);
  const root = projectRoot(cwd);
  const text = given === undefined ? hubText(root) : readProjectText(given)?.text;
  if (text === undefined) throw new Refusal('no-file', `There is no file ${file}.`, `Leave it out to check ${HUB}.`);
  const { faults, warnings } = checkPage(text, headingsOf(root));
  const name = file ?? HUB;
  const error =
    faults.length > 0
      ? { code: 'bad-hub', message: faults.join(' '), hint: 'Mend it, or rewrite it: todo handoff --force' }
      : undefined;
  return {
    json: () => ({ ok: !error, faults, warnings, error }),
    lines: () => [
      error ? `${name} has ${plural(faults.length, 'fault')}. ${error.hint}` : `${name} is within its limits.`,
    ],
    warnings: [
      ...faults.map((fault) => `${name}: ${fault}`),
      ...warnings.map((warning) => `${name}: warning: ${warning}`),
    ],
    exitCode: error ? 1 : 0,
  };
}

function handoffReply({ difference, made, kept, logged, finishedPlans, nextMove, commitMessage }: Handoff): Reply {
  if (difference) {
    const error = {
      code: 'edited-hub',
      message: `${HUB} was edited since it was last written, so nothing was changed.`,
      hint: "Move what should stay into the task's note or items, then ask the person about: todo handoff --force",
    };
    return {
      json: () => ({ error: { ...error, difference } }),
      lines: () => difference,
      warnings: [error.message, error.hint],
      exitCode: 1,
    };
  }
  return {
    json: () => ({ logged: logged.map(({ id }) => id), finishedPlans, nextMove: nextMove ?? null, commitMessage }),
    lines: () => [
      ...(made.length > 0 ? [`Made ${made.join(', ')}.`] : []),
      `Wrote ${HUB}${logged.length > 0 ? ` and ${plural(logged.length, 'line')} in ${LOG}` : ''}.`,
      ...(kept > 0 ? [`Kept ${plural(kept, 'line')} that another store wrote; --force drops such lines.`] : []),
      ...finishedPlans.map((plan) => `The task of ${plan} is closed; the plan can go.`),
      `Next move: ${nextMove ?? 'none is runnable'}`,
      `Commit message: ${commitMessage}`,
    ],
  };
}

export const hubGroup: Group = (program, cli) => {
  const root = () => projectRoot(cli.host.cwd);
  const hub = program
    .command('hub')
    .helpGroup(HELP_HEADINGS.proof)
    .forAgents('unlisted')
    .description("a repository's status page, which cannot grow")
    .examples(
      'todo hub init',
      'todo hub init --headings "Stand,Nächste 3 Schritte,Hindernisse,Offene PRs"',
      'todo hub check',
    );
  hub
    .command('init')
    .description(`make ${HUB} and ${LOG}`)
    .option('--headings <four>', 'the headings in your language, with commas between')
    .option('--standalone', `also write ${SCRIPT}, which checks and prints the hub without todo-tui`)
    .action((options) => cli.reply(init(root(), cli.host.programs, options)));
  hub
    .command('show')
    .description('print the hub')
    .action(() => {
      const text = hubText(root());
      cli.reply({ json: () => ({ text }), lines: () => linesOf(text) });
    });
  hub
    .command('check [file]')
    .description('exit 1 if the hub is too long or has the wrong headings; needs no store')
    .action((file?: string) => cli.reply(check(cli.host.cwd, file)));
  program
    .command('handoff')
    .helpGroup(HELP_HEADINGS.proof)
    .forAgents('unlisted')
    .summary('rewrite that page for the next conversation')
    .description("rewrite the hub from this session's task and its folder, and log what is finished")
    .option('--task <id>', 'another task or folder')
    .option('--force', "overwrite what was edited by hand, and other stores' moves")
    .action((options: { task?: string; force?: true }) =>
      cli.read((view) => {
        const task = options.task === undefined ? handoffTask(view.state, view.session) : taskNamed(view, options.task);
        // Never create a hub in the home directory, where it would belong to no project.
        if (root() === cli.host.userHome && readHubFile(root(), HUB) === undefined) throw noHub(root());
        return handoffReply(handOff(view.state, task, view.session, root(), options.force ?? false));
      }),
    );
};
