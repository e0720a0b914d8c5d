import fs from 'node:fs';
import path from 'node:path';
import { bestEffort, errorCode } from './errors.ts';
import { listDirectory } from './files.ts';

// Looks up other processes in Linux's /proc. On other systems these functions find nothing.

const read = (file: string) => bestEffort(() => fs.readFileSync(`/proc/${file}`, 'utf8')) ?? '';

/** Identifies where process ids are valid: this boot and this PID namespace. */
export const processSpace = (): string =>
  `${read('sys/kernel/random/boot_id').slice(0, 8)} ${bestEffort(() => fs.readlinkSync('/proc/self/ns/pid')) ?? ''}`;

/** The kernel's fixed name for the PID namespace that can see all others. */
const OUTERMOST = 'pid:[4026531836]';

export const argumentsOf = (pid: number): string[] => read(`${pid}/cmdline`).split('\0');

const MAX_ANCESTORS = 4;

/** The nearest ancestor of a process whose program or script has a name that starts with `name`. */
export function ancestorNamed(pid: number, name: string): { pid: number; args: string[] } | undefined {
  for (let [at, count] = [pid, 0]; count < MAX_ANCESTORS; count++) {
    at = Number(/^PPid:\s*(\d+)/m.exec(read(`${at}/status`))?.[1]);
    if (!at) break;
    const args = argumentsOf(at);
    if (args.slice(0, 2).some((word) => path.basename(word).startsWith(name))) return { pid: at, args };
  }
  return undefined;
}

function mayBeIn(namespace: string, pid: string): boolean {
  try {
    return fs.readlinkSync(`/proc/${pid}/ns/pid`) === namespace;
  } catch (error) {
    return errorCode(error) !== 'ENOENT';
  }
}

/**
 * Translates a process id from another space to this one: null if the process is gone, undefined if that is unknown.
 */
export function localPid(pid: number, space: string): number | null | undefined {
  const own = processSpace();
  if (space === own) return pid;
  const [[boot, namespace = ''], [ownBoot, ownNamespace]] = [space.split(' '), own.split(' ')];
  if (ownNamespace !== OUTERMOST) return undefined;
  // A different boot means an earlier one, unless the process is in a container inside a virtual machine.
  if (boot !== ownBoot) return namespace === OUTERMOST ? null : undefined;
  const hasInnerPid = new RegExp(String.raw`^NSpid:\t\d+(\t\d+)*\t${pid}$`, 'm');
  const found = listDirectory('/proc').find(
    (name) => /^\d+$/.test(name) && mayBeIn(namespace, name) && hasInnerPid.test(read(`${name}/status`)),
  );
  return found === undefined ? null : Number(found);
}
