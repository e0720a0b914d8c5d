import { BadInput } from '../base/errors/refusal.ts';
import { safeText } from '../base/text/text.ts';
import type { Group } from './command.ts';
import type { Candidate } from './declare.ts';
import { type Declaration, HELP_HEADINGS } from './declare.ts';
import type { StoreView } from './view.ts';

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

function candidates(program: Declaration, words: readonly string[], view: StoreView): readonly Candidate[] {
  let command = program;
  let position = 0;
  const optionNamed = (word = '') => [...command.options, ...program.options].find(({ long }) => long === word);
  words.slice(0, -1).forEach((word, index) => {
    const next = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    if (word.startsWith('-') || optionNamed(words[index - 1])?.required) return;
    if (!next) position++;
    command = next ?? command;
  });
  const valuesOf = (name: string) => command.completerOf(name)?.(view, words) ?? [];
  const option = optionNamed(words.at(-2));
  if (option?.required) return valuesOf(option.name());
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
  return argument?.argChoices ?? valuesOf(argument?.name() ?? '');
}

/** Gives each option and value its own word. Bash splits at = and :, while the other shells do not. */
function separated(typed: readonly string[]): string[] {
  const whole: string[] = [];
  typed.forEach((word, index) => {
    const isPiece = [word, typed[index - 1]].some((each) => each === '=' || each === ':');
    whole.push(isPiece ? (whole.pop() ?? '') + word : word);
  });
  return whole.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
}

function completions(program: Declaration, typed: readonly string[], view: StoreView) {
  const words = separated(typed);
  const option = /^--[\w-]+=/.exec(typed.at(-1) ?? '')?.[0] ?? '';
  return candidates(program, words, view)
    .map((each) => (typeof each === 'string' ? ([each] as const) : each))
    .filter(([value]) => value.startsWith(words.at(-1) ?? ''))
    .map(([value, ...description]) => [option + value, ...description]);
}

export const completionGroup: Group = (program, cli) => {
  program
    .command('completion <shell>')
    .helpGroup(HELP_HEADINGS.data)
    .forAgents('unlisted')
    .completes({ shell: () => Object.keys(SCRIPTS) })
    .description('print a completion script for bash, zsh, or fish 3.4 or later')
    .examples(
      'eval "$(todo completion bash)"    # in ~/.bashrc',
      'source <(todo completion zsh)     # in ~/.zshrc, after compinit',
      'todo completion fish > ~/.config/fish/completions/todo.fish',
    )
    .action((shell: string) => {
      const script = Object.hasOwn(SCRIPTS, shell) ? SCRIPTS[shell] : undefined;
      if (!script) throw new BadInput('usage', `There is no completion for "${shell}".`, 'Pick bash, zsh or fish.');
      cli.reply({ json: () => ({ shell, script }), lines: () => [], raw: () => script });
    });
  program
    .command('__complete [words...]', { hidden: true })
    .forAgents('unlisted')
    .action((words: string[]) =>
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
