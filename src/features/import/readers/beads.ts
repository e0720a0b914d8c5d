import * as v from 'valibot';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { MINUTE } from '../../../base/range.ts';
import { hasFields, instantSchema, recordsIn } from '../json-records.ts';
import { type Entry, listedTasks, typeAmong } from '../lists/entries.ts';
import { linkIn } from '../lists/marks.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

function issueSchema() {
  const [text, instant] = [v.nullish(v.string(), ''), v.nullish(instantSchema)];
  return v.object({
    id: v.string(),
    title: v.string(),
    ...{ status: text, issue_type: text, external_ref: text, parent: text },
    ...{ description: text, design: text, acceptance_criteria: text, notes: text },
    ...{ created_at: instant, updated_at: instant, closed_at: instant, due_at: instant, defer_until: instant },
    priority: v.nullish(v.number(), 2),
    estimated_minutes: v.nullish(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
    labels: v.nullish(v.array(v.string()), []),
    dependencies: v.nullish(v.array(v.object({ depends_on_id: v.string(), type: text })), []),
  });
}

function entryOf(issue: v.InferOutput<ReturnType<typeof issueSchema>>, now: number): Entry {
  const linked = (kind: RegExp) =>
    issue.dependencies.flatMap(({ type, depends_on_id: id }) => (kind.test(type) ? id : []));
  const isDeleted = issue.status === 'tombstone';
  const isClosed = isDeleted || /^(closed|done|completed)$/.test(issue.status);
  return {
    id: issue.id,
    title: issue.title,
    parent: linked(/^parent[-_]child$/)[0] ?? issue.parent,
    needs: linked(/^(blocks|blocked[-_]by|waits-for|)$/),
    created: issue.created_at ?? undefined,
    isDeleted,
    tags: issue.labels,
    notes: [issue.description, issue.design, issue.acceptance_criteria, issue.notes],
    fields: {
      type: typeAmong([issue.issue_type]),
      closedAt: isClosed ? (issue.closed_at ?? issue.updated_at ?? now) : undefined,
      priority: issue.priority < 2 ? 'high' : issue.priority > 2 ? 'low' : undefined,
      due: issue.due_at ? dateAt(issue.due_at) : undefined,
      planned: issue.defer_until ? dateAt(issue.defer_until) : undefined,
      estimateSeconds: issue.estimated_minutes * MINUTE || undefined,
      link: linkIn(issue.external_ref),
    },
  };
}

export const beads: Reader = {
  name: 'beads',
  hasRecordPerLine: true,
  recognisesJson: (record) =>
    hasFields(record, 'id', 'title') && (hasFields(record, 'issue_type') || hasFields(record, 'status', 'priority')),
  options: [FOLDER_OPTION],

  read(input) {
    const reading = input.open();
    const entries = recordsIn(reading, issueSchema(), 'Make the file with: bd export').map(({ value }) =>
      entryOf(value, reading.now),
    );
    return listedTasks(reading, 'beads', entries, folderOf(input));
  },
};
