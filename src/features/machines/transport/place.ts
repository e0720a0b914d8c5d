import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort, ifPresent } from '../../../base/system/errors.ts';
import { listDirectory, replaceFile } from '../../../base/system/files.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';

/** Where machines leave their files for each other. Each machine writes only its own. */
export interface Place {
  /** Each machine's id, with the names of its files. */
  list(): Map<string, string[]>;
  read(machine: string, name: string): Buffer | undefined;
  /** Replaces all of a machine's files with these, in order. A file's bytes are computed only if needed. */
  write(machine: string, files: ReadonlyMap<string, () => Buffer>): void;
}

export const isMachineId = (text: string): boolean => /^[a-z0-9]{10}$/.test(text);

/** The place as it is shown, without the password that a git address can hold. */
export const shownPlace = (place: string, home: string): string =>
  abbreviateHome(place.replace(/\/\/[^/]*@/, '//'), home);

export const placeMissing = (shown: string): Refusal =>
  new Refusal(
    'no-place',
    `The shared place is missing or empty: ${shown}`,
    `Mount it or bring it back. Your changes wait here. To begin it anew: todo-sync join ${shown}`,
  );

const PREFIX = 'todo-';

/** A folder that a tool such as Syncthing copies between machines. */
export class Folder implements Place {
  constructor(private readonly directory: string) {}

  private of(machine: string, name = ''): string {
    return path.join(this.directory, PREFIX + machine, name);
  }

  list(): Map<string, string[]> {
    const ids = listDirectory(this.directory).flatMap((name) =>
      name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [],
    );
    return new Map(ids.filter(isMachineId).map((id) => [id, bestEffort(() => listDirectory(this.of(id))) ?? []]));
  }

  read(machine: string, name: string): Buffer | undefined {
    return ifPresent(() => fs.readFileSync(this.of(machine, name)));
  }

  write(machine: string, files: ReadonlyMap<string, () => Buffer>): void {
    // Not recursive: a place that has gone, as on an unmounted drive, must not be created again.
    if (!fs.existsSync(this.of(machine))) fs.mkdirSync(this.of(machine), { mode: 0o700 });
    const changedAt = (name: string) => fs.statSync(this.of(machine, name), { throwIfNoEntry: false })?.ctimeMs;
    const [last = ''] = [...files.keys()].reverse();
    const writtenAt = changedAt(last) ?? 0;
    for (const [name, bytesOf] of files) {
      // A base is large, so skip it if it has not been touched since the last write.
      if (name !== last && (changedAt(name) ?? Infinity) < writtenAt) continue;
      if (!this.read(machine, name)?.equals(bytesOf())) replaceFile(this.of(machine, name), bytesOf(), 0o600);
    }
    for (const name of listDirectory(this.of(machine)))
      if (/^(base|latest)\b/.test(name) && !files.has(name)) fs.rmSync(this.of(machine, name), { force: true });
  }
}
