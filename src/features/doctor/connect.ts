import { dim, span } from '../../../components/ui/Line.tsx';
import { MARKS } from '../../../components/ui/marks.tsx';
import { abbreviateHome } from '../../base/system/paths.ts';
import { joined } from '../../base/text/text.ts';
import { actingOn } from '../../dashboard/actions/binding.ts';
import { question, yes } from '../../dashboard/dialogs/open.ts';
import { selector, viewState } from '../../dashboard/state/selector.ts';
import type { Alert, Dash, DashboardFeature, Question } from '../../dashboard/state/types.ts';
import { connectionProblems } from '../agents/setup/connections.ts';
import { setup } from '../agents/setup/setup.ts';

// The row that offers to connect a client that is installed and sends no beats.

type Problem = ReturnType<typeof connectionProblems>[number];

const problems = viewState<{ found: readonly Problem[] }>({ found: [] });
const lookUp = (dash: Dash) =>
  problems.update(dash, { found: dash.context.isDemo ? [] : connectionProblems(dash.context) });

const keyOf = ({ client }: Problem) => `connect ${client}`;
const wordsOf = ({ client, kind }: Problem) =>
  kind === 'not-trusted' ? `${client} does not trust its hooks` : `${client} is not connected`;

function connect(dash: Dash, { client }: Problem): string {
  const { notes } = setup(dash.context, client, {});
  lookUp(dash);
  return joined(' ', `Connected ${client}.`, ...notes);
}

/** It shows what would change, as `todo setup --dry-run` does. */
function connectQuestion(dash: Dash, problem: Problem): Question {
  const { context } = dash;
  const { client, kind, remedy } = problem;
  const decline = () => {
    dash.set({ declined: [...(dash.ui.declined ?? []), keyOf(problem)] });
    return `To connect it later: todo setup ${client}`;
  };
  const never = { key: 'x', label: `I do not use ${client}`, answer: decline };
  if (kind === 'not-trusted') return question(() => ({ title: wordsOf(problem), notes: [remedy], choices: [never] }));
  const notes = setup(context, client, { dryRun: true }).changes.map(
    ({ action, file, topics }) => `Will ${action} ${abbreviateHome(file, context.userHome)}: ${topics.join(', ')}.`,
  );
  const choices = [...yes('connect it', () => connect(dash, problem)), never];
  return question(() => ({ title: `Connect ${client}?`, notes, choices }));
}

/** One row, for the first of them, so that five clients do not take all the rows. */
const alerts = selector(
  (ui) => [problems.get(ui).found, ui.declined],
  (found, declined = []): Alert[] => {
    const [first, ...others] = found.filter((each) => !declined.includes(keyOf(each)));
    if (!first) return [];
    return [
      {
        key: 'connect',
        urgency: 'problem',
        mark: MARKS.problem,
        name: span(wordsOf(first)),
        figures: [dim(others.length > 0 ? `+${others.length}` : ''), span('C', 'key')],
        summary: [[span('Your messages to it count no time.')]],
        hint: 'connect',
        open: (dash) => connectQuestion(dash, first),
      },
    ];
  },
);

export const connectFeature: DashboardFeature = {
  keys: [
    {
      keys: ['C'],
      help: 'connect an agent client',
      words: 'setup hooks',
      ...actingOn(
        (ui) => alerts(ui)[0],
        'No client waits to be connected.',
        (dash, alert) => alert.open(dash),
      ),
    },
  ],
  alerts,
  needs: alerts,
  background: (dash) => ({ jobs: [{ seconds: 60, run: () => lookUp(dash) }] }),
};
