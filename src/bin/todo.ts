#!/usr/bin/env node
import { routeOf } from '../cli/route.ts';
import { runBundle } from './compile-cache.ts';

const { bundle, command } = routeOf(process.argv.slice(2));
runBundle(`todo-${bundle}`, command);
