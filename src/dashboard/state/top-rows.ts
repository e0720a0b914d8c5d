import { dim, span } from '../../../components/ui/Line.tsx';
import { MARKS } from '../../../components/ui/marks.tsx';
import { selector } from './selector.ts';
import type { Alert, UiState } from './types.ts';
import { URGENCY } from './types.ts';

const MOST_ROWS = 4;

export const byUrgency = (a: Alert, b: Alert): number => URGENCY.indexOf(a.urgency) - URGENCY.indexOf(b.urgency);

const allAlerts = selector(
  (ui) => ui.features.map(({ alerts }) => alerts?.(ui)),
  (...lists) => lists.flatMap((list) => list ?? []).sort(byUrgency),
);

/** The rows at the top of every tab. A low pane has fewer. */
export const topRowsOf = selector(
  (ui) => [allAlerts(ui), ui.rows > 20 ? MOST_ROWS : ui.rows > 12 ? 2 : 1],
  (all, most): Alert[] => {
    const [first] = all;
    const rank = (alert: Alert) => (alert === first ? 0 : alert.isKept ? 1 : 2);
    const shown = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
    return all.filter((alert) => shown.includes(alert));
  },
);

/** How many alerts have no row at the top. Today lists them. */
export const hiddenAlerts = (ui: UiState): number => allAlerts(ui).length - topRowsOf(ui).length;

/** The row at the top that has the cursor, if one has. */
export const topRowOf = (ui: UiState): Alert | undefined =>
  ui.topRow === undefined ? undefined : topRowsOf(ui).find(({ key }) => key === ui.topRow);

/** A row for something that is wrong. Enter shows the whole text and the remedy. */
export const problemAlert = (key: string, text: string, remedy: string): Alert => ({
  key,
  urgency: 'problem',
  mark: MARKS.problem,
  name: span(text),
  summary: [[], [dim(remedy)]],
  hint: 'what to do',
  open: () => `${text}. ${remedy}`,
});
