#!/usr/bin/env node
import { bundleFor } from '../cli/route.ts';
import { runBundle } from './compile-cache.ts';

runBundle(`todo-${bundleFor(process.argv.slice(2))}`);
