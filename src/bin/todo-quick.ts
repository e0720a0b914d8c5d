import { runQuick } from '../cli/quick.ts';
import { args, exitWith, host, io } from './host.ts';

exitWith(runQuick(args, host, io));
