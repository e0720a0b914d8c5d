import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort } from './server.ts';

export const hasSyncthing = spawnSync('sh', ['-c', 'command -v syncthing']).status === 0;

const OFF = [
  'globalAnnounceEnabled',
  'localAnnounceEnabled',
  'relaysEnabled',
  'natEnabled',
  'crashReportingEnabled',
  'startBrowser',
];

interface Device {
  readonly home: string;
  readonly folder: string;
  readonly id: string;
  readonly address: string;
}

const configOf = (own: Device, all: readonly Device[]) => `<configuration version="36">
  <folder id="todo" path="${own.folder}" type="sendreceive" rescanIntervalS="2" fsWatcherEnabled="true" fsWatcherDelayS="1">
    ${all.map(({ id }) => `<device id="${id}"/>`).join('')}<minDiskFree unit="%">0</minDiskFree>
  </folder>
  ${all.map(({ id, address }) => `<device id="${id}"><address>${address}</address></device>`).join('')}
  <gui enabled="false"/>
  <options>
    <listenAddress>${own.address}</listenAddress>${OFF.map((name) => `<${name}>false</${name}>`).join('')}
    <urAccepted>-1</urAccepted><autoUpgradeIntervalH>0</autoUpgradeIntervalH><stunKeepaliveStartS>0</stunKeepaliveStartS>
    <reconnectionIntervalS>5</reconnectionIntervalS><minHomeDiskFree unit="%">0</minHomeDiskFree>
  </options>
</configuration>`;

/** Two real Syncthing processes that know only each other, on loopback. Returns their folders. They go with the test. */
export async function syncthingPair(): Promise<string[]> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'todo-syncthing-')));
  const env = { PATH: process.env.PATH, HOME: root, STMONITORED: '1', STNODEFAULTFOLDER: '1' };
  const devices: Device[] = [];
  for (const name of ['a', 'b']) {
    const [home, folder] = [path.join(root, `home-${name}`), path.join(root, name)];
    fs.mkdirSync(path.join(folder, '.stfolder'), { recursive: true });
    const said = execFileSync('syncthing', ['generate', '--home', home], { env, encoding: 'utf8', stdio: 'pipe' });
    const id =
      /[A-Z2-7]{7}(-[A-Z2-7]{7}){7}/.exec(said + fs.readFileSync(path.join(home, 'config.xml'), 'utf8'))?.[0] ?? '';
    devices.push({ home, folder, id, address: `tcp://127.0.0.1:${await freePort()}` });
  }
  const children = devices.map((device) => {
    fs.writeFileSync(path.join(device.home, 'config.xml'), configOf(device, devices));
    return spawn('syncthing', ['serve', '--home', device.home, '--no-browser', '--no-restart', '--no-upgrade'], {
      env,
      stdio: 'ignore',
    });
  });
  onTestFinished(async () => {
    for (const child of children) if (child.kill('SIGKILL')) await once(child, 'exit');
    fs.rmSync(root, { recursive: true, force: true });
  });
  return devices.map(({ folder }) => folder);
}
