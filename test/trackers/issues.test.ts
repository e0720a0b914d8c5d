import { expect, test } from 'vitest';
import { jira } from '../../src/features/trackers/services/jira.ts';
import { redmine } from '../../src/features/trackers/services/redmine.ts';

test.each([
  ['Fix UTF-8 bug SHOP-1', undefined, 'SHOP-1'],
  ['Move to SHA-256', undefined, undefined],
  ['ISO-7 Audit', 'ISO', 'ISO-7'],
])('in Jira, %j with the project %s is on %s', (title, project, issue) => {
  expect(jira.issueIn({ title }, 'https://example.com/', { project })).toBe(issue);
});

test.each([
  ['Review PR #3', undefined],
  ['Review pull request #3 for #12', '12'],
  ['#12 Cart', '12'],
])('in Redmine, %j is on %s', (title, issue) => {
  expect(redmine.issueIn({ title }, 'https://example.com/', {})).toBe(issue);
});
