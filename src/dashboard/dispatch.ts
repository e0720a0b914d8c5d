import { lastHelpOffset } from '../../components/shell/Help.tsx';
import { moved } from '../../components/ui/scroll.ts';
import { runBinding } from './actions/binding.ts';
import { move } from './actions/navigate.ts';
import { FIELD_STEPS, formAfter, valuesOf } from './dialogs/form-keys.ts';
import { edited } from './dialogs/text-field.ts';
import { bindingFor, helpOf } from './keymap.ts';
import { clickInView, handleKeepingScroll } from './mouse.ts';
import { perform } from './perform.ts';
import { describeFailure } from './state/failure.ts';
import { layoutOf } from './state/layout.ts';
import { topRowOf } from './state/top-rows.ts';
import type { Choice, Dash, Dialog, Form, HelpScreen, Outcome, Picker, Question } from './state/types.ts';
import type { Key } from './terminal/keyboard.ts';

// Gives a key to the topmost dialog, or else to the view.

const replaceTop = (dash: Dash, dialog: Dialog) => dash.set({ dialogs: dash.ui.dialogs.with(-1, dialog) });
const closeTop = (dash: Dash) => dash.set({ dialogs: dash.ui.dialogs.slice(0, -1) });

/** Closes the dialogs and carries out their answer. If that fails, they come back. */
function answerWith(dash: Dash, answer: () => Outcome, below = dash.ui.dialogs): void {
  dash.set({ dialogs: [] });
  try {
    perform(dash, answer(), below);
  } catch (error) {
    dash.set({ dialogs: below });
    throw error;
  }
}

function inForm(dash: Dash, form: Form, key: Key): void {
  if (key.name === 'enter') {
    answerWith(dash, () => form.submit(valuesOf(form)));
    return;
  }
  const next = formAfter(dash, form, key);
  replaceTop(dash, next);
  if (next.fields !== form.fields) form.onChange?.(valuesOf(next));
}

const WHEEL: Record<string, number> = { 'wheel-up': -1, 'wheel-down': 1 };
const OPTION_STEPS: Record<string, number> = {
  ...FIELD_STEPS,
  ...WHEEL,
  'ctrl-n': 1,
  'ctrl-p': -1,
  pagedown: 8,
  pageup: -8,
};

function inPicker(dash: Dash, picker: Picker, key: Key): void {
  const { options, index, isPalette } = picker;
  const step = OPTION_STEPS[key.name];
  const query = edited(picker.query, key);
  if (query) replaceTop(dash, { ...picker, query, index: 0, options: picker.search(query.value) });
  else if (key.name === 'enter' && options.count > 0)
    answerWith(dash, () => options.pick(index), isPalette ? [] : undefined);
  else if (key.target?.kind === 'option') replaceTop(dash, { ...picker, index: key.target.index });
  else if (step) {
    // Up from the first option is the short way to the last, which is the offer to create.
    const wraps = step === -1 && !WHEEL[key.name] && index === 0;
    replaceTop(dash, { ...picker, index: moved(index, wraps ? Infinity : step, options.count) });
  }
}

function inQuestion(dash: Dash, { shown }: Question, key: Key): void {
  const isChosen = (choice: Choice) => choice.key === key.name;
  if (shown?.content.choices.some(isChosen)) {
    // An answer counts only if the store still gives the question that the person has read.
    dash.reload();
    const fresh = dash.ui.dialogs.at(-1);
    if (fresh?.kind !== 'question' || fresh.shown?.changes !== shown.changes) return;
    const answer = fresh.shown.content.choices.find(isChosen)?.answer;
    if (answer) answerWith(dash, () => (typeof answer === 'function' ? answer() : answer));
  } else if (key.name === 'n' && shown?.content.choices[0]?.key === 'y') closeTop(dash);
  else if (key.name === 'q') dash.quit();
}

function inHelp(dash: Dash, help: HelpScreen, key: Key): void {
  const { main } = layoutOf(dash.ui);
  const page = { space: main.height, pagedown: main.height, pageup: -main.height, home: -Infinity, end: Infinity };
  const steps: Record<string, number> = { ...WHEEL, j: 1, down: 1, k: -1, up: -1, ...page };
  const last = lastHelpOffset(helpOf(dash.ui, help.isFull), main);
  const step = steps[key.name];
  const goesOn = key.name === '?' || ((step ?? 0) > 0 && help.offset >= last);
  if (goesOn && !help.isFull) replaceTop(dash, { ...help, isFull: true, offset: 0 });
  else if (step) replaceTop(dash, { ...help, offset: moved(help.offset, step, last + 1) });
  else if (key.name === 'q') dash.quit();
  else if (key.name === '?' || key.name === 'enter') closeTop(dash);
  else if (key.name === ':' || key.target?.kind === 'view') {
    closeTop(dash);
    inView(dash, key);
  }
}

function inView(dash: Dash, key: Key): void {
  const binding = bindingFor(dash.ui, key.name);
  const turn = WHEEL[key.name];
  if (binding) perform(dash, runBinding(dash, binding, key.name));
  else if (turn) move(dash, turn);
  else if (key.target) clickInView(dash, key.target);
  else if (topRowOf(dash.ui) && dash.ui.view.keys.some(({ keys }) => keys.includes(key.name)))
    perform(dash, 'That key needs the cursor in the list.');
}

function route(dash: Dash, key: Key): void {
  const dialog = dash.ui.dialogs.at(-1);
  if (key.name === 'ctrl-c') dash.quit();
  else if (!dialog) inView(dash, key);
  else if (key.name === 'escape') {
    if (dialog.kind === 'form') dialog.onChange?.([]);
    closeTop(dash);
  } else if (dialog.kind === 'form') inForm(dash, dialog, key);
  else if (dialog.kind === 'picker') inPicker(dash, dialog, key);
  else if (dialog.kind === 'question') inQuestion(dash, dialog, key);
  else inHelp(dash, dialog, key);
}

/** Whatever goes wrong becomes a line on the screen. */
export function dispatch(dash: Dash, key: Key): void {
  if (dash.ui.notice) dash.set({ notice: undefined });
  try {
    handleKeepingScroll(dash, key, () => route(dash, key));
  } catch (error) {
    const dialog = dash.ui.dialogs.at(-1);
    if (dialog?.kind === 'form') replaceTop(dash, { ...dialog, error: describeFailure(error) });
    else dash.set({ notice: { text: describeFailure(error), tone: 'error' } });
  }
}
