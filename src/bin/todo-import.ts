import { run } from '../cli/run.ts';
import { todoProgram } from '../cli/todo.ts';
import { commands } from '../features/import/index.ts';
import { GUARDS } from '../features/index.ts';
import { args, exitWith, hostWith, io } from './host.ts';

exitWith(run(todoProgram(commands), args, hostWith(GUARDS), io));
