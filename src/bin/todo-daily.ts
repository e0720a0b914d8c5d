import { itemGroup } from '../cli/commands/item.ts';
import { taskGroup } from '../cli/commands/task.ts';
import { todoProgram } from '../cli/program.ts';
import { splitLine } from '../cli/route.ts';
import { run } from '../cli/run.ts';
import { args, exitWith, host, io } from './host.ts';

exitWith(run(todoProgram([splitLine(args).words[0] === 'task' ? taskGroup : itemGroup]), args, host, io));
