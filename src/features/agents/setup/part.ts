import type { Host } from '../../../app/context.ts';
import type { Install } from './command.ts';
import type { Manifest } from './manifest.ts';
import type { Place } from './places.ts';
import type { Plan } from './plan.ts';
import type { Settings } from './settings.ts';

/** One run of setup for one client. */
export interface Job {
  readonly host: Host;
  readonly place: Place;
  readonly plan: Plan;
  readonly manifest: Manifest;
  /** The JSON file that holds the hooks. */
  readonly settings: Settings;
  /** Absent for a project, whose settings must work on any machine. */
  readonly install?: Install;
  /** Our hooks were there before this run. */
  readonly wasSetUp: boolean;
}

/** Something that setup installs, with the way to take it out. Both do nothing when it is done already. */
export interface Part {
  add(job: Job): void;
  remove(job: Job): void;
}
