import { joined } from '../../base/text/text.ts';
import { namesLike } from '../dialogs/completion.ts';
import { type Option, pickFrom } from '../dialogs/open.ts';
import type { Binding, Dash, Picker, UiState, View } from '../state/types.ts';
import { keyLabel, runBinding } from './binding.ts';
import { show } from './navigate.ts';

interface Command {
  readonly binding: Binding;
  readonly key: string;
  readonly name: string;
  /** How the key is written. */
  readonly label: string;
  /** The view that it belongs to, if that is not the current one. */
  readonly view?: View;
}

const commandsOf = (bindings: readonly Binding[], view?: View): Command[] =>
  bindings.flatMap((binding) => {
    const {
      keys: [key = ''],
      backKeys: [backKey] = [],
      ways,
      help,
      label,
    } = binding;
    const command = (each: string, name: string) => ({ binding, view, key: each, name, label: keyLabel(each) });
    if (binding.hasKeys) return [];
    if (backKey === undefined) return [command(key, help)];
    if (ways) return [command(backKey, ways[0]), command(key, ways[1])];
    return [{ ...command(key, help), label: label ?? `${keyLabel(backKey)} ${keyLabel(key)}` }];
  });

/** Several views share some actions, which are listed once. */
const isSame = (a: Command, b: Command) =>
  a.key === b.key && a.binding.run === b.binding.run && a.binding.help === b.binding.help;

const textOf = ({ binding: { help, hint, words }, name, view }: Command) =>
  joined(' ', name, name !== help && help, words, typeof hint === 'string' && hint, view?.name).toLowerCase();

/** Best first: the key that was typed, names that start with the text, names that contain it, and near misses. */
function matching(commands: readonly Command[], typed: string): Command[] {
  const query = typed.trim().toLowerCase();
  const isNamed = ({ binding }: Command) => binding.words?.split(' ').includes(query);
  const found = commands.filter((each) => query.split(/\s+/).every((word) => textOf(each).includes(word)));
  const near = found.length > 0 ? [] : namesLike(query, commands.map(textOf));
  return [
    ...new Set([
      ...commands.filter(({ key, view }) => !view && key && key === typed.trim()),
      ...found.filter((each) => each.binding.help.toLowerCase() === `go to ${query}`),
      ...found.filter((each) => !each.view && (textOf(each).startsWith(query) || isNamed(each))),
      ...found.filter(isNamed),
      ...found,
      ...near.flatMap((text) => commands.filter((each) => textOf(each) === text)),
    ]),
  ];
}

function whyNot(ui: UiState, { binding, view = ui.view }: Command): string | undefined {
  const there = { ...ui, view, topRow: undefined };
  return view.isGone?.(there) ? `There is no ${view.name} to show.` : binding.unavailable?.(there);
}

function optionOf(dash: Dash, command: Command): Option {
  const { binding, key, name, label, view } = command;
  return {
    label: name,
    key: label,
    folders: view && [view.name],
    // A getter, so that only the rows on the screen pay for it: it may compute another view.
    get reason() {
      return whyNot(dash.ui, command);
    },
    run() {
      const reason = whyNot(dash.ui, command);
      if (reason) return reason;
      show(dash, (view ?? dash.ui.view).name);
      return runBinding(dash, binding, key);
    },
  };
}

/** Lists every action: this view's, then the `shared` ones, then those of the other views. */
export function openPalette(dash: Dash, shared: readonly Binding[]): Picker {
  const { view, views } = dash.ui;
  const isOutranked = ({ key }: Command) =>
    view.keys.some(({ keys, backKeys = [], hasKeys }) => !hasKeys && [...keys, ...backKeys].includes(key));
  // A view that only opens from another comes last.
  const others = views.filter((each) => each !== view).sort((a, b) => Number(!!a.parent) - Number(!!b.parent));
  const commands = [
    ...commandsOf(view.keys),
    ...commandsOf(shared).filter((each) => !isOutranked(each) && each.key !== ':'),
    ...others.flatMap((each) => commandsOf(each.keys, each)),
  ].filter((each, index, all) => all.findIndex((other) => isSame(each, other)) === index);
  const find = (typed: string) => matching(commands, typed).map((each) => optionOf(dash, each));
  return { ...pickFrom('Actions', '', find), isPalette: true };
}
