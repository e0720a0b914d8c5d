import fs from 'node:fs';
import path from 'node:path';
import { structuredPatch } from 'diff';
import { projectIn } from '../../../app/repository.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory } from '../../../base/system/files.ts';
import { lineEndOf, safeText } from '../../../base/text/text.ts';
import type { Task } from '../../../model/records/task.ts';
import { impliedTask } from '../../../model/sessions/session.ts';
import type { State } from '../../../model/state/state.ts';
import { subtree } from '../../../model/tasks/folder.ts';
import { type HandoffTasks, nextMoves, pageOf, sectionsFor } from './compose.ts';
import { HUB, headingsOf, LOG, PLANS, readHubFile, SCRIPT, SETTINGS, writeHubFile } from './files.ts';
import { keptLines, markOf } from './kept.ts';
import { NEW_LOG, withFinished } from './log.ts';
import { isUnedited, linesOf } from './page.ts';

export const noHub = (root: string): Refusal =>
  new Refusal('no-hub', `There is no ${path.join(root, HUB)}.`, 'Make one with: todo hub init');

/** Makes whichever of the files are missing, and returns their names. */
export function initHub(root: string, headings?: readonly string[]): string[] {
  const page = () => `${pageOf(headingsOf(root), []).join('\n')}\n`;
  if (headings && readHubFile(root, HUB) !== undefined)
    throw new Refusal('has-hub', `${HUB} is already there.`, `Change the headings in it and in ${SETTINGS}.`);
  if (headings) writeHubFile(root, SETTINGS, `${JSON.stringify({ headings }, null, 2)}\n`);
  const missing = [HUB, LOG].filter((name) => readHubFile(root, name) === undefined);
  for (const name of missing) writeHubFile(root, name, name === HUB ? page() : NEW_LOG);
  return headings ? [...missing, SETTINGS] : missing;
}

const SCRIPT_MARK = 'Written by todo hub init --standalone';

/** Copies the standalone script into the repository, or updates it. Returns whether anything was written. */
export function addScript(root: string, programs: string): boolean {
  const [old, text] = [readHubFile(root, SCRIPT), fs.readFileSync(path.join(programs, 'todo-hub.mjs'), 'utf8')];
  if (old !== undefined && !old.includes(SCRIPT_MARK))
    throw new Refusal('cannot-write', `${path.join(root, SCRIPT)} is a file of your own.`, 'Move it elsewhere.');
  if (old !== text) writeHubFile(root, SCRIPT, text);
  return old !== text;
}

/** The session's task, or else the one it just closed: closing unbinds, and a handoff often follows it. */
export function handoffTask(state: State, session: string): Task {
  const left = state.find(state.session(session)?.previous ?? 0);
  return state.boundTask(session) ?? (left?.closedAt === undefined ? impliedTask(state, session) : left);
}

function wasWorkedOnIn(state: State, task: Task, project: string): boolean {
  const record = state.notes.places.find(({ directory }) => directory === project);
  const beats = [...task.periods, task.clock].flatMap((each) => each?.beats ?? []);
  return (
    record?.last === task.id ||
    record?.tasks.some(({ id }) => id === task.id) ||
    beats.some((list) => list.project === project)
  );
}

/** The tasks that a handoff covers. The page gets committed, so it lists only tasks worked on in this repository. */
function coveredTasks(state: State, task: Task, session: string, project: string): { folders: Task[]; leaves: Task[] } {
  const folders = state.ancestors(task);
  const top = state.children(task).length > 0 ? task : folders.at(-1);
  const left = state.find(state.session(session)?.previous ?? 0);
  const tasks = top
    ? subtree(state, top)
    : [task, ...(left?.closedAt !== undefined && left.parent === null && left.id !== task.id ? [left] : [])];
  const parents = new Set(tasks.map(({ parent }) => parent));
  const isHere = (each: Task) => each.id === task.id || wasWorkedOnIn(state, each, project);
  return { folders, leaves: tasks.filter((each) => !parents.has(each.id) && isHere(each)) };
}

const slugOf = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');

/** A plan belongs to a task that links to it or has its name, or whose id it gives on a line such as "Task: 12". */
function finishedPlans(root: string, tasks: readonly Task[]): string[] {
  let files: string[] = [];
  bestEffort(() => {
    files = listDirectory(path.join(root, PLANS));
  });
  return files
    .filter((file) => file.endsWith('.md'))
    .sort()
    .flatMap((file) => {
      let id: number | undefined;
      bestEffort(() => {
        id = Number(/^\W{0,6}task\W{1,6}(\d+)\b/im.exec(readHubFile(root, `${PLANS}/${file}`) ?? '')?.[1]);
      });
      const slug = slugOf(file.slice(0, -3));
      const owners = tasks.filter(
        (task) =>
          task.id === id || slugOf(task.title) === slug || `${task.link} ${task.note}`.includes(`plans/${file}`),
      );
      return owners.length > 0 && owners.every(({ closedAt }) => closedAt !== undefined) ? [`${PLANS}/${file}`] : [];
    });
}

export interface Handoff {
  /** The diff that a rewrite would make. Set only if the hub was edited by hand, in which case nothing was written. */
  readonly difference?: readonly string[];
  readonly made: readonly string[];
  /** How many lines written by other stores were kept. */
  readonly kept: number;
  readonly logged: readonly Task[];
  readonly finishedPlans: readonly string[];
  readonly nextMove?: string;
  readonly commitMessage: string;
}

/** Rewrites the hub, or creates it, and logs the finished tasks. */
export function handOff(state: State, task: Task, session: string, root: string, force: boolean): Handoff {
  const made = readHubFile(root, HUB) === undefined ? initHub(root) : [];
  const old = readHubFile(root, HUB) ?? '';
  const { folders, leaves } = coveredTasks(state, task, session, projectIn(root));
  const open = leaves
    .filter(({ closedAt }) => closedAt === undefined)
    .sort((a, b) => Number(b.id === task.id) - Number(a.id === task.id));
  const tasks: HandoffTasks = { task, folders, open };
  const [headings, fresh] = [headingsOf(root), sectionsFor(tasks)];
  const kept = keptLines(state, old, headings, fresh, force);
  const sections = fresh.map((lines, index) => [...lines, ...(kept[index] ?? [])]);
  const page = pageOf(headings, sections, markOf(state));
  const log = withFinished(
    readHubFile(root, LOG) ?? NEW_LOG,
    leaves.filter((each) => !open.includes(each)),
  );
  const outcome = {
    made,
    kept: kept.slice(0, 3).flat().length,
    logged: log.added,
    finishedPlans: finishedPlans(root, state.tasks()),
    nextMove: nextMoves(tasks)[0],
    commitMessage: `Hand off: ${[...safeText(task.title)].slice(0, 60).join('')}`,
  };
  if (!force && !isUnedited(old)) {
    const { hunks } = structuredPatch(
      '',
      '',
      `${linesOf(old).slice(0, 200).join('\n')}\n`,
      `${page.join('\n')}\n`,
      '',
      '',
      { context: 0 },
    );
    return {
      ...outcome,
      difference: hunks.flatMap(({ lines }) => lines).filter((line) => line.length > 1 && !line.includes('<!-- todo ')),
    };
  }
  if (log.added.length > 0) writeHubFile(root, LOG, log.text);
  writeHubFile(root, HUB, page.map((line) => line + lineEndOf(old)).join(''));
  return outcome;
}
