import type { Group } from '../cli/command.ts';
import { type DailyCommand, splitLine } from '../cli/route.ts';
import { run } from '../cli/run.ts';
import { todoProgram } from '../cli/todo.ts';
import { undoGroup } from '../cli/undo.ts';
import { GUARDS } from '../features/index.ts';
import { itemGroup } from '../features/tasks/commands/item.ts';
import { taskGroup } from '../features/tasks/commands/task.ts';
import { reportGroup } from '../features/time/commands/report.ts';
import { args, exitWith, hostWith, io } from './host.ts';

const GROUPS: Record<DailyCommand, Group> = { task: taskGroup, item: itemGroup, report: reportGroup, undo: undoGroup };

exitWith(run(todoProgram([GROUPS[splitLine(args).words[0] as DailyCommand]]), args, hostWith(GUARDS), io));
