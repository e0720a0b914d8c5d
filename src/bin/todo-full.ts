import { run } from '../cli/run.ts';
import { todoProgram } from '../cli/todo.ts';
import { allCommands, GUARDS } from '../features/index.ts';
import { args, exitWith, hostWith, io } from './host.ts';

exitWith(run(todoProgram(allCommands()), args, hostWith(GUARDS), io));
