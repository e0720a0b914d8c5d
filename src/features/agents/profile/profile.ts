import type { Env, Host } from '../../../app/context.ts';
import type { OwnFile } from '../config-files/own-file.ts';
import type { Job, Part } from '../setup/part.ts';
import type { SubAgent } from './sub-agents.ts';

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

interface Hooks {
  /** The file that holds them, within the client's directory. */
  readonly file: string;
  /** What `todo hook` calls it, if not by the client's name. */
  readonly name?: string;
  readonly events: readonly string[];
  /** The event of a typed message, which doctor sends as a trial. */
  readonly promptEvent: string;
}

/** Hooks that share a JSON settings file with the person's own. */
export interface SettingsHooks extends Hooks {
  /** Those that release 0.1 did not install. It works without them. */
  readonly laterEvents?: readonly string[];
  /** Those that the agent does not wait for. */
  readonly asyncEvents?: readonly string[];
  /** In the client's own unit. */
  readonly timeout: number;
  /** By event, the only tool that it should fire for. */
  readonly matchers?: Readonly<Record<string, string>>;
  /** The field by which the client names a hook on the screen. */
  readonly label?: Readonly<Record<string, string>>;
  /** The setting that turns every hook off. */
  readonly offSwitch: { readonly key: string; readonly value: boolean };
}

/** Hooks in a file that is wholly ours. */
interface FileHooks extends Hooks {
  text(command: string, job: Job): string;
  /** For a file that is no JSON. */
  commandIn?(text: string): unknown;
}

/** What setup, doctor and audit need to know about one client. */
export interface Profile {
  /** Its directory in the home directory and in a project, where that is not `.NAME`. */
  readonly homeName?: string;
  readonly projectName?: string;
  /** Its directory, if the environment moves that. */
  movedDirectory(env: Env): string | undefined;
  readonly hooks: SettingsHooks | FileHooks;
  /** Lets the agent run the harmless commands unasked, and keeps it from our configuration. */
  readonly permissions?: Part;
  /** The kit's rules, which allow reads and deny credential files. A client with no deny rules has none. */
  readonly kitRules?: Part;
  /** Lets a sandboxed agent write the store. */
  readonly sandbox?: Part;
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
