import type { Size } from '../../../components/layout.tsx';
import type { Fact } from '../../../components/marks.tsx';
import { BudgetsContext } from '../../../components/TaskTree.tsx';
import type { BudgetUse } from '../../core/billing/budget.ts';
import { formatBudget, formatShare } from '../../format/terms.ts';
import { joined } from '../../format/text.ts';
import { useUi } from '../hooks.ts';
import { selector } from '../selector.ts';
import type { View } from '../view.ts';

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
