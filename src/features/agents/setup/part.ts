import type { Host } from '../../../app/context.ts';
import type { Manifest } from '../config-files/manifest.ts';
import type { Plan } from '../config-files/plan.ts';
import type { Settings } from '../config-files/settings.ts';
import type { Install } from '../profile/command.ts';
import type { Place } from './places.ts';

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
