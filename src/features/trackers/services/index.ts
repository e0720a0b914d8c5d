import { clockify } from './clockify.ts';
import { jira } from './jira.ts';
import { redmine } from './redmine.ts';
import type { Service } from './service.ts';
import { toggl } from './toggl.ts';

/** The trackers that `todo-sync add` knows. Its help and options follow from this list. */
export const SERVICES: readonly Service[] = [toggl, clockify, jira, redmine];
