import type { Command } from 'commander';
import { WEEKDAYS } from '../base/dates/calendar.ts';
import { BadInput } from '../base/errors/refusal.ts';
import { safeText } from '../base/text/text.ts';
import { IMPORT_SOURCES } from '../features/import/command.ts';
import { tagsOf } from '../features/planning/model/plan.ts';
import { formatId } from '../format/id.ts';
import { PRIORITIES, PROOF_KINDS } from '../model/records/task.ts';
import { SPLITS } from '../model/reports/report.ts';
import type { State } from '../model/state/state.ts';
import { TYPES } from '../model/tasks/task.ts';
import { timelineOf } from '../model/timeline/timeline.ts';
import { examples, type Group, type View } from './command.ts';
import { CONFIG_KEYS, choicesOf } from './config.ts';
import { SPAN_NAMES } from './days.ts';

// Each script hands the words typed so far to `todo __complete`, which answers from the real commands and store
// with one "value, tab, description" a line. No shell ever evaluates that answer. Bash replaces only what follows
// the = of an option, so its script takes the option off again.
const SCRIPTS: Record<string, string> = {
  bash: `_todo() {
  local value rest
  COMPREPLY=()
  while IFS=$'\\t' read -r value rest; do COMPREPLY+=("\${value#--*=}"); done < <(todo __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _todo todo
`,
  zsh: `#compdef todo
_todo() {
  local value rest
  local -a found
  while IFS=$'\\t' read -r value rest; do found+=("\${value//:/\\\\:}:$rest"); done < <(todo __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)
  _describe todo found || _files
}
if [[ $funcstack[1] == _todo ]]; then _todo "$@"; else compdef _todo todo; fi
`,
  fish: `complete -c todo -f -a '(todo __complete -- (commandline -opc)[2..-1] "$(commandline -ct)" 2>/dev/null)'
complete -c todo -n '__fish_seen_subcommand_from import cite check' -F
`,
};

type Candidate = readonly [value: string, description?: string];

const plain = (values: readonly string[]): Candidate[] => values.map((value) => [value]);

/** The commands that refuse a folder. */
const TAKE_TIME = ['task bind', 'task resume', 'task hold', 'time add', 'time set', 'time edit', 'gap credit'];

function taskIds(state: State, path: string): Candidate[] {
  const tasks = path === 'task reopen' ? state.tasks() : state.openTasks();
  const refused = new Set(TAKE_TIME.includes(path) ? tasks.map(({ parent }) => parent) : []);
  return tasks
    .filter((task) => (task.closedAt !== undefined) === (path === 'task reopen') && !refused.has(task.id))
    .map((task) => [String(task.id), task.title]);
}

/** What an argument or an option's value can be, by its name and the commands that lead to it. */
function valuesFor(name: string, path: string, { state, now }: View): Candidate[] {
  const group = path.split(' ')[0];
  const parts = <K extends 'items' | 'gaps' | 'periods'>(part: K) =>
    state.tasks().flatMap((task) => task[part].map((each) => ({ task, each })));
  if (name === 'id' && group === 'item')
    return state
      .openTasks()
      .flatMap(({ items }) => items.map(({ id, text }): Candidate => [formatId('item', id), text]));
  if (name === 'id' && group === 'gap')
    return timelineOf(state, now)
      .gaps()
      .map(({ id, task }) => [formatId('gap', id), state.find(task ?? 0)?.title ?? 'no task']);
  if (name === 'id' && group === 'time')
    return parts('periods')
      .sort((a, b) => b.each.id - a.each.id)
      .slice(0, 50)
      .map(({ task, each }) => [formatId('period', each.id), task.title]);
  if (['id', 'task', 'parent'].includes(name) || (name === 'to' && group === 'gap') || path === 'task mv')
    return taskIds(state, path);
  if (name === 'number') return state.invoices().map(({ number, title }) => [number, title]);
  if (name === 'tag' || name === 'untag') return plain(tagsOf(state.openTasks()));
  const dates = ['today', 'tomorrow', ...WEEKDAYS, 'none'];
  const lists: Record<string, readonly string[]> = {
    type: TYPES,
    due: dates,
    plan: dates,
    priority: PRIORITIES,
    verify: PROOF_KINDS,
    source: path === 'import' ? IMPORT_SOURCES : [],
    'date-order': ['dmy', 'mdy'],
    credit: ['all', 'none', 'later'],
    range: SPAN_NAMES,
    split: SPLITS,
    key: CONFIG_KEYS,
    shell: Object.keys(SCRIPTS),
  };
  return plain(lists[name] ?? []);
}

function candidates(program: Command, words: readonly string[], view: View): Candidate[] {
  let command = program;
  const path: string[] = [];
  let position = 0;
  const optionNamed = (word = '') => [...command.options, ...program.options].find(({ long }) => long === word);
  words.slice(0, -1).forEach((word, index) => {
    const next = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    if (word.startsWith('-') || optionNamed(words[index - 1])?.required) return;
    if (next) path.push(next.name());
    else position++;
    command = next ?? command;
  });
  const option = optionNamed(words.at(-2));
  if (option?.required) return valuesFor(option.name(), path.join(' '), view);
  if (words.at(-1)?.startsWith('-'))
    return [...new Set([...command.options, ...program.options])]
      .filter(({ hidden }) => !hidden)
      .map(({ long = '', description }) => [long, description]);
  if (command.commands.length > 0)
    return command
      .createHelp()
      .visibleCommands(command)
      .map((each) => [each.name(), each.description()]);
  const argument = command.registeredArguments[position];
  if (argument?.name() === 'value') return plain(choicesOf(words.at(-2) ?? ''));
  return argument?.argChoices ? plain(argument.argChoices) : valuesFor(argument?.name() ?? '', path.join(' '), view);
}

/** One word for each option and each value. Bash cuts words at = and :, and the other shells at neither. */
function separated(typed: readonly string[]): string[] {
  const whole: string[] = [];
  typed.forEach((word, index) => {
    const isPiece = [word, typed[index - 1]].some((each) => each === '=' || each === ':');
    whole.push(isPiece ? (whole.pop() ?? '') + word : word);
  });
  return whole.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
}

function completions(program: Command, typed: readonly string[], view: View): Candidate[] {
  const words = separated(typed);
  const option = /^--[\w-]+=/.exec(typed.at(-1) ?? '')?.[0] ?? '';
  return candidates(program, words, view)
    .filter(([value]) => value.startsWith(words.at(-1) ?? ''))
    .map(([value, ...description]) => [option + value, ...description]);
}

export const completionGroup: Group = (program, cli) => {
  program
    .command('completion <shell>')
    .description('print a completion script for bash, zsh or fish')
    .addHelpText(
      'after',
      examples(
        'eval "$(todo completion bash)"    # in ~/.bashrc',
        'source <(todo completion zsh)     # in ~/.zshrc, after compinit',
        'todo completion fish > ~/.config/fish/completions/todo.fish',
      ),
    )
    .action((shell: string) => {
      const script = Object.hasOwn(SCRIPTS, shell) ? SCRIPTS[shell] : undefined;
      if (!script) throw new BadInput('usage', `There is no completion for "${shell}".`, 'Pick bash, zsh or fish.');
      cli.reply({ json: () => ({ shell, script }), lines: () => [], raw: () => script });
    });
  program.command('__complete [words...]', { hidden: true }).action((words: string[]) =>
    cli.read((view) => {
      const found = completions(program, words, view);
      return {
        json: () => found,
        lines: () => [],
        raw: () => found.map(([value, description = '']) => `${value}\t${safeText(description)}\n`).join(''),
      };
    }),
  );
};
