#!/usr/bin/env node
import { commandIn, DAILY_GROUPS } from '../cli/daily.ts';
import { todoProgram } from '../cli/program.ts';
import { run } from '../cli/run.ts';
import { args, exitWith, host, io } from './host.ts';

const command = commandIn(args) ?? '';
const group = Object.hasOwn(DAILY_GROUPS, command) ? DAILY_GROUPS[command] : undefined;

// Every other command is in a second bundle, so that a beat does not pay for reading it.
if (group) exitWith(run(todoProgram([group]), args, host, io));
else require('./todo-full.cjs');
