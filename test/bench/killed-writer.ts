// Writes until it is killed, and prints a line for each write once that has been acknowledged.
import fs from 'node:fs';
import { createContext } from '../../src/app/context.ts';
import { transact } from '../../src/app/transact.ts';
import { hostWith } from '../../src/bin/host.ts';
import { GUARDS } from '../../src/features/index.ts';
import { closeTask } from '../../src/features/tasks/close.ts';
import { addTask } from '../../src/model/tasks/task.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { sweep } from '../../src/store/sweep.ts';

const host = hostWith(GUARDS);
const [task, first] = process.argv.slice(2).map(Number) as [number, number];

// Each write adds a closed task, and one second to this writer's own. Both are named by the write's number.
for (let number = first; ; number++) {
  transact(createContext(host, `writer ${task}`), (draft) => {
    closeTask(draft, addTask(draft, { title: `${task} ${number}` }).task.id, {});
    const start = 1e9 + 3600 * number + 2 * task;
    addTime(draft, task, { start, end: start + 1 });
  });
  fs.writeSync(1, `${number}\n`);
  // In use, the hourly backup does this.
  if (number % 500 === 499) sweep(createContext(host, 'sweeper').store);
}
