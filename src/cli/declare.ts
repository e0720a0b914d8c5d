import { Command, Option } from 'commander';
import type { StoreView } from './view.ts';

/** The headings of `todo --help`, in order. */
export const HELP_HEADINGS = {
  tasks: 'Tasks and time:',
  agents: 'Agents:',
  data: 'Data and settings:',
  billing: 'Billing (optional):',
  proof: 'Proof and handoff (optional):',
};

/**
 * What `todo setup` tells a client about a command: that its agent may run it unasked, that it must ask the person, or
 * nothing, so that the client treats it like any other program.
 */
export type AgentAccess = 'allow' | 'ask' | 'unlisted';

/** A value for a shell to offer, perhaps with a description. */
export type Candidate = string | readonly [value: string, description: string];
/** `words` are those typed so far, the unfinished one last. */
export type Completer = (view: StoreView, words: readonly string[]) => readonly Candidate[];

/** A command's declaration. The help, the manual, completion and the agents' permissions are all derived from it. */
export class Declaration extends Command {
  declare readonly commands: readonly Declaration[];
  declare parent: Declaration | null;
  private access?: AgentAccess;
  private completers: Record<string, Completer> = {};

  override createCommand(name?: string): Declaration {
    return new Declaration(name);
  }

  examples(...lines: string[]): this {
    return this.addHelpText('after', `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`);
  }

  /** Subcommands inherit it. Without it, an agent must ask. */
  forAgents(access: AgentAccess): this {
    this.access = access;
    return this;
  }

  /** For a command that can change billed hours, or add very many. Only the refusal mentions its --force. */
  canBeForced(): this {
    return this.addOption(new Option('--force').hideHelp());
  }

  /** Says how arguments and options are completed, by their names. Subcommands inherit it. */
  completes(completers: Record<string, Completer>): this {
    Object.assign(this.completers, completers);
    return this;
  }

  get agentAccess(): AgentAccess {
    return this.access ?? this.parent?.agentAccess ?? 'ask';
  }

  completerOf(name: string): Completer | undefined {
    return this.completers[name] ?? this.parent?.completerOf(name);
  }

  /** Such as "todo task add". */
  get path(): string {
    return this.parent ? `${this.parent.path} ${this.name()}` : this.name();
  }
}

/** The shortest list of command prefixes that covers every command with this access. */
export function commandsWith(access: AgentAccess, command: Declaration): string[] {
  const isAll = (each: Declaration): boolean =>
    each.commands.length > 0 ? each.commands.every(isAll) : each.agentAccess === access;
  return isAll(command) ? [command.path] : command.commands.flatMap((each) => commandsWith(access, each));
}

/** For an option that may be given several times. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];
