import { ALL_GROUPS } from '../cli/groups.ts';
import { todoProgram } from '../cli/program.ts';
import { run } from '../cli/run.ts';
import { args, exitWith, host, io } from './host.ts';

exitWith(run(todoProgram(ALL_GROUPS), args, host, io));
