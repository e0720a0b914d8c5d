import { runBundle } from './compile-cache.ts';

runBundle('todo-tui-screen', 'any');
