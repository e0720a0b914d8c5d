import type { HelpGroup } from '../../components/shell/Help.tsx';
import type { Hint } from '../../components/ui/KeyHints.tsx';
import { GAP_KEYS } from '../features/time/gaps/keys.ts';
import { BILLING_LEGEND, LEGEND } from './legend.ts';
import { sharedKeys } from './shared-keys.ts';
import { type Binding, keyLabel } from './state/binding.ts';
import type { UiState } from './state/state.ts';
import { tabsOf, type View } from './state/view.ts';

// Reads the bindings: which one a key means, and how the footer and the help list them.

type Views = Pick<UiState, 'view' | 'views'>;

/** The bindings in force, the view's own first. */
export const bindingsOf = ({ view, views }: Views): Binding[] => [
  ...view.keys,
  ...sharedKeys(views.map((each) => ({ ...each, isHidden: false }))),
];

export const bindingFor = (ui: Views, key: string): Binding | undefined =>
  bindingsOf(ui).find(({ keys, backKeys }) => keys.includes(key) || backKeys?.includes(key));

const labelOf = ({ label, keys: [key = ''] }: Binding) => label ?? keyLabel(key);

function hintsOf(ui: UiState, bindings: readonly Binding[]): Hint[] {
  return bindings.flatMap((binding) => {
    const { hint, unavailable } = binding;
    const word = typeof hint === 'function' ? hint(ui) : hint;
    return word && !unavailable?.(ui) ? [{ key: labelOf(binding).replaceAll(' ', ''), label: word }] : [];
  });
}

const isUndo = ({ key }: Hint) => key.toLowerCase() === 'u';

/** Most wanted first, since a narrow footer keeps only the first few. */
export function footerHints(ui: UiState): Hint[] {
  const [own, shared] = [hintsOf(ui, ui.view.keys), hintsOf(ui, sharedKeys(ui.views))];
  const { leadingHints = own.length } = ui.view;
  const all = [
    ...own.slice(0, leadingHints),
    ...shared.filter((hint) => !isUndo(hint)),
    ...own.slice(leadingHints),
    ...shared.filter(isUndo),
  ];
  return ui.data.isEmpty ? all.filter(({ key }) => key === 'a') : all;
}

const groupOf = (title: string, bindings: readonly Binding[]): HelpGroup => ({
  title,
  keys: bindings.map((binding) => ({ key: labelOf(binding), help: binding.help })),
});

const viewGroup = ({ name, keys }: View) =>
  groupOf(
    name.replace(/^./, (first) => first.toUpperCase()),
    keys,
  );

/** The current view's keys come first. */
export const helpGroups = ({ view, views }: Views): HelpGroup[] =>
  [
    viewGroup(view),
    groupOf('Everywhere', sharedKeys(views)),
    ...views.filter((other) => other !== view && !other.isHidden).map(viewGroup),
    { title: 'Gap prompt', keys: Object.values(GAP_KEYS) },
  ].filter(({ keys }) => keys.length > 0);

/** The help screen: what the marks mean follows the current view's keys. */
export const helpWithMarks = (ui: Views): HelpGroup[] =>
  helpGroups(ui).toSpliced(
    1,
    0,
    ...LEGEND,
    ...(tabsOf(ui.views).some(({ name }) => name === 'billing') ? [BILLING_LEGEND] : []),
  );
