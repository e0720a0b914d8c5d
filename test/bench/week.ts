// Runs the dashboard through a week with a clock that is stepped, and prints the heap after each day.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createContext } from '../../src/app/context.ts';
import { BEAT_WRITE, transact } from '../../src/app/transact.ts';
import { hostWith } from '../../src/bin/host.ts';
import { Dashboard } from '../../src/dashboard/dashboard.ts';
import { Frames } from '../../src/dashboard/screen/frames.tsx';
import { DASHBOARD, GUARDS } from '../../src/features/index.ts';
import { beat } from '../../src/model/sessions/beat.ts';

let now = Math.floor(Date.now() / 1000);
const context = { ...createContext(hostWith(GUARDS)), now: () => now };
const dash = new Dashboard(context, { features: DASHBOARD, size: { columns: 120, rows: 36 } });
new Frames({ dash, theme: { styles: 'colour', ascii: false }, onKey() {}, onFrame() {} });

const heaps = [];
// Figures show whole minutes, so a tick a minute draws every frame that a real week would.
for (let minute = 1; minute <= 7 * 1440; minute++) {
  now += 60;
  if (minute % 10 === 0) {
    transact(context, (draft) => beat(draft, 'bench'), BEAT_WRITE);
    dash.reload();
  }
  dash.tick();
  await nextTurn();
  if (minute % 1440 > 0) continue;
  gc();
  heaps.push(process.memoryUsage().heapUsed / 2 ** 20);
}
console.log(JSON.stringify(heaps));
process.exit(0);
