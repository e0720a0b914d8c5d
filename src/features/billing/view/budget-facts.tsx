import { BudgetsContext } from '../../../../components/tasks/TaskTree.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import type { Fact } from '../../../../components/ui/marks.tsx';
import { joined } from '../../../base/text/text.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { View } from '../../../dashboard/state/view.ts';
import type { BudgetUse } from '../model/budget.ts';
import { formatBudget, formatShare } from '../terms-words.ts';

const TONES = { fine: 'dim', warning: 'warn', over: 'error' } as const;

/** The mark is the warning on a screen with no colours. */
const factOf = ({ level }: BudgetUse, text: string): Fact => ({
  text: level === 'fine' ? text : `! ${text}`,
  tone: TONES[level],
});

export const budgetFact = (use: BudgetUse, label?: string): Fact => factOf(use, joined(': ', label, formatBudget(use)));

const briefFacts = selector(
  (ui) => [ui.budgets],
  (budgets) => new Map([...budgets].map(([id, use]) => [id, factOf(use, `${formatShare(use.share)} of budget`)])),
);

/** The same view, with the budgets in its tree. */
export const withBudgets = (view: View): View => ({
  ...view,
  Main: (size: Size) => (
    <BudgetsContext value={useUi(briefFacts)}>
      <view.Main {...size} />
    </BudgetsContext>
  ),
});
