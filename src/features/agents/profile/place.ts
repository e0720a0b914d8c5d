import path from 'node:path';
import type { Plan } from '../config-files/plan.ts';
import { readSettings, type SettingReader, valueAt } from '../config-files/settings.ts';
import type { Place } from './profile.ts';

export const hooksFile = ({ profile, directory }: Place): string => path.join(directory, profile.hooks.file);

/** The user-level place of the same client. */
export const userPlace = (place: Place): Place => ({ ...place, directory: place.userDirectory, project: undefined });

/** A project's setting overrides the person's, as it does in the client. */
export function settingReader(plan: Plan, place: Place): SettingReader {
  const settingsOf = (each: Place) => readSettings(plan, hooksFile(each));
  return (...keys) => valueAt(settingsOf(place), ...keys) ?? valueAt(settingsOf(userPlace(place)), ...keys);
}

/** How doctor names a place. */
export const subjectOf = ({ client, project }: Place): string =>
  project === undefined ? client : `${client} (project)`;

export const setupCommand = ({ client, project }: Place): string =>
  `todo setup ${client}${project === undefined ? '' : ' --project'}`;
