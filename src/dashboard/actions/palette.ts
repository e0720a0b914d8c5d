import { joined } from '../../base/text/text.ts';
import { namesLike } from '../dialogs/completion.ts';
import { type Option, pickFrom } from '../dialogs/pick.ts';
import { type Binding, keyLabel, runBinding } from '../state/binding.ts';
import type { Dash, UiState } from '../state/state.ts';
import type { View } from '../state/view.ts';

interface Command {
  readonly binding: Binding;
  readonly key: string;
  readonly name: string;
  /** How the key is written. */
  readonly label: string;
  /** The view that it belongs to, if that is not the current one. */
  readonly view?: View;
}

/** What other programs call things that the help has its own word for. */
const SYNONYMS = new Map(
  Object.entries({
    delete: 'remove',
    done: 'close',
    finish: 'close',
    new: 'add',
    rename: 'edit',
    stop: 'pause',
    exit: 'quit',
    standup: 'stand-up',
  }),
);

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
    if (backKey === undefined) return [command(key, help)];
    if (ways) return [command(backKey, ways[0]), command(key, ways[1])];
    return [{ ...command(key, help), label: label ?? `${keyLabel(backKey)} ${keyLabel(key)}` }];
  });

/** Several views share some actions, which are listed once. */
const isSame = (a: Command, b: Command) =>
  a.key === b.key && a.binding.run === b.binding.run && a.binding.help === b.binding.help;

const textOf = ({ binding: { help, hint }, name, view }: Command) =>
  joined(' ', name, name !== help && help, typeof hint === 'string' && hint, view?.name).toLowerCase();

/** A key itself, then names that start with the words, have them, or come close. Among equals the order is kept. */
function matching(commands: readonly Command[], typed: string): Command[] {
  const query = typed.trim().toLowerCase();
  const has = (text: string, word: string) => text.includes(word) || text.includes(SYNONYMS.get(word) ?? word);
  const found = commands.filter((each) => query.split(/\s+/).every((word) => has(textOf(each), word)));
  const near = found.length > 0 ? [] : namesLike(query, commands.map(textOf));
  return [
    ...new Set([
      ...commands.filter(({ key, view }) => !view && key === typed.trim()),
      ...found.filter((each) => each.binding.help === `go to the ${query} view`),
      ...found.filter((each) => !each.view && textOf(each).startsWith(SYNONYMS.get(query) ?? query)),
      ...found,
      ...near.flatMap((text) => commands.filter((each) => textOf(each) === text)),
    ]),
  ];
}

function whyNot(ui: UiState, { binding, view = ui.view }: Command): string | undefined {
  const there = { ...ui, view };
  return view.isGone?.(there) ? `There is no ${view.name} to show.` : binding.unavailable?.(there);
}

function optionOf(dash: Dash, command: Command): Option {
  const { binding, key, name, label, view } = command;
  return {
    label: name,
    key: label,
    folders: view && [view.name],
    // Asked only of the rows on the screen, since another view may have to be computed for it.
    get reason() {
      return whyNot(dash.ui, command);
    },
    run() {
      const reason = whyNot(dash.ui, command);
      if (reason) dash.say(reason);
      else {
        if (view) dash.set({ view });
        runBinding(dash, binding, key);
      }
    },
  };
}

/** Lists every action: this view's, then the `shared` ones, then those of the other views. */
export function openPalette(dash: Dash, shared: readonly Binding[]): void {
  const { view, views } = dash.ui;
  const isOutranked = ({ key }: Command) =>
    view.keys.some(({ keys, backKeys = [] }) => [...keys, ...backKeys].includes(key));
  // A view that only opens from another comes last.
  const others = views.filter((each) => each !== view).sort((a, b) => Number(!!a.parent) - Number(!!b.parent));
  const commands = [
    ...commandsOf(view.keys),
    ...commandsOf(shared).filter((each) => !isOutranked(each) && each.key !== ':'),
    ...others.flatMap((each) => commandsOf(each.keys, each)),
  ].filter((each, index, all) => all.findIndex((other) => isSame(each, other)) === index);
  pickFrom(dash, 'Actions', '', (typed) => matching(commands, typed).map((each) => optionOf(dash, each)), true);
}
