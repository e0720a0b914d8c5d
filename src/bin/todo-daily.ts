import type { Group } from '../cli/command.ts';
import { itemGroup } from '../cli/commands/item.ts';
import { reportGroup } from '../cli/commands/report.ts';
import { taskGroup } from '../cli/commands/task.ts';
import { undoGroup } from '../cli/commands/undo.ts';
import { todoProgram } from '../cli/program.ts';
import { type DailyCommand, splitLine } from '../cli/route.ts';
import { run } from '../cli/run.ts';
import { args, exitWith, host, io } from './host.ts';

const GROUPS: Record<DailyCommand, Group> = { task: taskGroup, item: itemGroup, report: reportGroup, undo: undoGroup };

exitWith(run(todoProgram([GROUPS[splitLine(args).words[0] as DailyCommand]]), args, host, io));
