import * as v from 'valibot';
import { readFullDate } from '../../../base/dates/calendar-date.ts';
import type { IncomingTask } from '../incoming.ts';
import { hasFields, instantSchema, recordsIn } from '../json-records.ts';
import { type Entry, listedTasks, typeAmong } from '../lists/entries.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

const COMMAND = 'gh issue list --state all --json number,title,state,url,labels,body';

function issueSchema() {
  const named = v.object({ name: v.string() });
  const other = v.object({ number: v.number(), url: v.optional(v.string()) });
  return v.object({
    number: v.optional(v.number()),
    title: v.string(),
    url: v.optional(v.string()),
    // In the JSON of `gh api`, `url` is not a page.
    html_url: v.optional(v.string()),
    state: v.optional(v.string()),
    closed: v.optional(v.boolean()),
    body: v.nullish(v.string()),
    labels: v.optional(v.array(named)),
    issueType: v.nullish(named),
    milestone: v.nullish(v.object({ title: v.string(), dueOn: v.nullish(v.string()) })),
    createdAt: v.optional(instantSchema),
    // An open issue can have the year 1 here.
    closedAt: v.optional(v.fallback(v.nullable(instantSchema), null)),
    parent: v.nullish(other),
    blockedBy: v.nullish(
      v.union([
        v.array(other),
        v.pipe(
          v.object({ nodes: v.array(other) }),
          v.transform(({ nodes }) => nodes),
        ),
      ]),
    ),
  });
}

type Issue = v.InferOutput<ReturnType<typeof issueSchema>>;

/** `--json` gives only the fields that it was asked for. What it leaves out must not be cleared. */
function omittedBy(issue: Issue): IncomingTask['omits'] {
  const sources = {
    closedAt: issue.state ?? issue.closed ?? issue.closedAt,
    note: issue.body,
    tags: issue.labels,
    type: issue.labels ?? issue.issueType,
    priority: issue.labels,
    due: issue.milestone,
    parent: issue.parent,
    needs: issue.blockedBy,
  };
  return (Object.keys(sources) as (keyof typeof sources)[]).filter((name) => sources[name] === undefined);
}

function entryOf(issue: Issue, now: number): Entry {
  const { title, html_url: page, url = page, state, closed, closedAt, parent } = issue;
  const idOf = (other: Pick<Issue, 'number' | 'url'>) =>
    url ? (other.url ?? url.replace(/\d+$/, String(other.number))) : other.number?.toString();
  const labels = issue.labels?.map(({ name }) => name) ?? [];
  const hasLabel = (pattern: RegExp) => labels.some((label) => pattern.test(label.replace(/\W?prio(rity)?\W*/i, '')));
  const isClosed = state === undefined ? (closed ?? Boolean(closedAt)) : state.toLowerCase() !== 'open';
  return {
    id: idOf(issue),
    title,
    parent: parent ? idOf(parent) : undefined,
    needs: issue.blockedBy?.flatMap((other) => idOf(other) ?? []),
    created: issue.createdAt,
    tags: labels,
    notes: [issue.body ?? ''],
    omits: omittedBy(issue),
    fields: {
      type: typeAmong([issue.issueType?.name ?? '']),
      closedAt: isClosed ? (closedAt ?? now) : undefined,
      priority: hasLabel(/^(p[01]|high|urgent|critical)$/i) ? 'high' : hasLabel(/^(p[34]|low)$/i) ? 'low' : undefined,
      // GitHub keeps a day here, and not an instant.
      due: readFullDate(issue.milestone?.dueOn?.slice(0, 10) ?? ''),
      link: page ?? url,
    },
  };
}

export const github: Reader = {
  name: 'github',
  recognisesJson: (record) => hasFields(record, 'title', 'number') || hasFields(record, 'title', 'url', 'state'),
  options: [FOLDER_OPTION],
  examples: [`${COMMAND} | todo import -`],

  read(input) {
    const reading = input.open();
    const entries = recordsIn(reading, issueSchema(), `Make the file with: ${COMMAND}`).map(({ value }) =>
      entryOf(value, reading.now),
    );
    return listedTasks(reading, 'github', entries, folderOf(input));
  },
};
