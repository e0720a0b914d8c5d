import type { Env, Host } from '../../app/context.ts';
import type { SubAgent } from '../setup/kit-agents.ts';
import type { OwnFile } from '../setup/own-file.ts';
import type { Part } from '../setup/part.ts';

/** A value in the client's settings. A project's outranks the person's. */
export type SettingReader = (...keys: string[]) => unknown;

export interface RulesSearch {
  readonly isProject: boolean;
  /** A file in the project's root, or else in the client's directory. */
  read(name: string): string | undefined;
  readonly setting: SettingReader;
}

export interface InstructionsSearch {
  readonly host: Host;
  /** The person's own directory for this client. */
  readonly directory: string;
  readonly setting: SettingReader;
}

/** What setup, doctor and audit need to know about one client. */
export interface Profile {
  /** Its directory, if the environment moves that from `~/.NAME`. */
  movedDirectory(env: Env): string | undefined;
  readonly hooks: {
    /** The JSON file that holds them. */
    readonly file: string;
    readonly events: readonly string[];
    /** The event of a typed message, which doctor sends as a trial. */
    readonly promptEvent: string;
    /** In the client's own unit. */
    readonly timeout: number;
    /** By event, the only tool that it should fire for. */
    readonly matchers?: Readonly<Record<string, string>>;
    /** The setting that turns every hook off. */
    readonly offSwitch: { readonly key: string; readonly value: boolean };
  };
  /** Lets the agent run the harmless commands unasked. */
  readonly permissions: Part;
  /** Lets a sandboxed agent write the store. */
  readonly sandbox: Part;
  /** The usual name of its instruction file. */
  readonly rulesName: string;
  /** Every name that may hold our rules, with the one that it reads now in front. */
  rulesNames(search: RulesSearch): [string, ...string[]];
  /** The handoff command, in a form that only the person can call. */
  readonly handoff: readonly OwnFile[];
  subAgentFile(agent: SubAgent): OwnFile;
  readonly audit: {
    /** Those that it loads at its start, in order. They need not exist. */
    instructionFiles(search: InstructionsSearch): string[];
    /** Whether `@path` in an instruction file loads that path. */
    readonly followsImports: boolean;
    /** Whether it also reads the skills in `.agents`. */
    readonly readsSharedSkills: boolean;
    isSkillHidden(file: string): boolean;
    readonly subAgentExtension: string;
    /** Why it would pass over a project's AGENTS.md. */
    readonly whyNotAgentsMd: string;
  };
}
