import { lastHelpOffset } from '../../components/shell/Help.tsx';
import { moved } from '../../components/ui/scroll.ts';
import { gapPrompt } from '../features/time/gaps/question.ts';
import { move } from './actions/navigate.ts';
import { runAsking, stillAsked } from './dialogs/asking.ts';
import { FIELD_STEPS, formAfter, valuesOf } from './dialogs/form-keys.ts';
import { edited } from './dialogs/text-field.ts';
import { bindingFor, helpWithMarks } from './keymap.ts';
import { layoutOf } from './layout.ts';
import { clickInView, holdingStill } from './mouse.ts';
import { runBinding } from './state/binding.ts';
import { describeFailure } from './state/failure.ts';
import type { Choice, Dash, FormMode, MenuMode, Mode, PickerMode } from './state/state.ts';
import type { Key } from './terminal/keyboard.ts';

const replaceTop = (dash: Dash, mode: Mode) => dash.set({ modes: [...dash.ui.modes.slice(0, -1), mode] });

/** Closes the dialogs and runs the answer. If that fails or opens another dialog, they come back underneath. */
function closeAndRun(dash: Dash, answer: () => void): void {
  const { modes } = dash.ui;
  dash.set({ modes: [] });
  try {
    answer();
  } catch (error) {
    dash.set({ modes });
    throw error;
  }
  const [opened] = dash.ui.modes;
  if (opened && opened.kind !== 'gap') dash.set({ modes: [...modes, ...dash.ui.modes] });
}

function inForm(dash: Dash, form: FormMode, key: Key): void {
  if (key.name === 'enter') {
    closeAndRun(dash, () => form.submit(valuesOf(form)));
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

function inPicker(dash: Dash, picker: PickerMode, key: Key): void {
  const step = OPTION_STEPS[key.name];
  const query = edited(picker.query, key);
  if (query) {
    replaceTop(dash, { ...picker, query, index: 0, options: picker.search(query.value) });
    return;
  }
  const { options } = picker;
  const pick = () => options.pick(picker.index);
  if (key.name === 'enter' && options.count > 0) {
    if (picker.isPalette) dash.set({ modes: [] });
    closeAndRun(dash, picker.isPalette ? pick : () => runAsking(dash, pick));
  } else if (key.target?.kind === 'option') replaceTop(dash, { ...picker, index: key.target.index });
  else if (step) {
    // Up from the first option is the short way to the last, which is the offer to create.
    const index =
      step === -1 && !WHEEL[key.name] && picker.index === 0
        ? Math.max(0, options.count - 1)
        : moved(picker.index, step, options.count);
    replaceTop(dash, { ...picker, index });
  }
}

function choose(dash: Dash, choices: readonly Choice[], key: Key): void {
  const choice = choices.find((each) => each.key === key.name);
  if (choice) closeAndRun(dash, () => runAsking(dash, choice.run));
  else if (key.name === 'n' && choices[0]?.key === 'y') dash.set({ modes: dash.ui.modes.slice(0, -1) });
  else if (key.name === 'q') dash.quit();
}

function inHelp(dash: Dash, offset: number, key: Key): void {
  const { main } = layoutOf(dash.ui);
  const { height } = main;
  const steps: Record<string, number> = {
    ...WHEEL,
    j: 1,
    down: 1,
    k: -1,
    up: -1,
    space: height,
    pagedown: height,
    pageup: -height,
    home: -Infinity,
    end: Infinity,
  };
  const last = lastHelpOffset(helpWithMarks(dash.ui), main);
  const step = steps[key.name];
  if (step) replaceTop(dash, { kind: 'help', offset: moved(offset, step, last + 1) });
  else if (key.name === 'q') dash.quit();
  else if (key.name === ':' || key.target?.kind === 'view') {
    dash.set({ modes: [] });
    inView(dash, key);
  } else if (key.name === '?' || key.name === 'enter') dash.set({ modes: [] });
}

function inView(dash: Dash, key: Key): void {
  const binding = bindingFor(dash.ui, key.name);
  const turn = WHEEL[key.name];
  if (binding) runBinding(dash, binding, key.name);
  else if (turn) move(dash, turn);
  else if (key.target) clickInView(dash, key.target);
}

function inMenu(dash: Dash, shown: MenuMode, key: Key): void {
  const menu = shown.choices.some((each) => each.key === key.name) ? stillAsked(dash, shown) : shown;
  if (menu) choose(dash, menu.choices, key);
}

function route(dash: Dash, key: Key): void {
  const mode = dash.ui.modes.at(-1);
  if (key.name === 'ctrl-c') dash.quit();
  else if (!mode) inView(dash, key);
  else if (key.name === 'escape') {
    if (mode.kind === 'form') mode.onChange?.([]);
    // After Esc in a gap prompt, `g` starts from the newest gap again.
    dash.set({ modes: dash.ui.modes.slice(0, -1), shownGaps: mode.kind === 'gap' ? [] : dash.ui.shownGaps });
  } else if (mode.kind === 'form') inForm(dash, mode, key);
  else if (mode.kind === 'picker') inPicker(dash, mode, key);
  else if (mode.kind === 'menu') inMenu(dash, mode, key);
  else if (mode.kind === 'help') inHelp(dash, mode.offset, key);
  else {
    const prompt = gapPrompt(dash, dash.model, mode);
    choose(dash, prompt ? [...prompt.choices, ...prompt.unlisted] : [], key);
  }
}

/** Whatever goes wrong becomes a line on the screen. */
export function dispatch(dash: Dash, key: Key): void {
  if (dash.ui.notice) dash.set({ notice: undefined });
  try {
    holdingStill(dash, key, () => route(dash, key));
  } catch (error) {
    const mode = dash.ui.modes.at(-1);
    if (mode?.kind === 'form') replaceTop(dash, { ...mode, error: describeFailure(error) });
    else dash.set({ notice: { text: describeFailure(error), tone: 'error' } });
  }
}
