import type { Env, Host } from '../../../app/context.ts';
import type { Finding } from '../../../app/finding.ts';
import type { Manifest } from '../config-files/manifest.ts';
import type { OwnFile } from '../config-files/own-file.ts';
import type { Plan } from '../config-files/plan.ts';
import type { SettingReader, Settings } from '../config-files/settings.ts';
import type { AuditProfile } from './audit.ts';
import type { Install } from './command.ts';
import type { HistoryLog, TranscriptReader } from './logs.ts';
import type { SubAgent } from './sub-agents.ts';
import type { UsageReader } from './usage.ts';

/** Everything about a client that its hooks do not need: how to set it up, check it, audit it and read its logs. */
export interface Profile {
  /** Its directory under the home directory, and under a project's root. Both default to `.NAME`. */
  readonly homeName?: string;
  readonly projectName?: string;
  /** Its user-level directory, if an environment variable overrides the default. */
  directoryFromEnv?(env: Env): string | undefined;

  readonly hooks: SettingsHooks | FileHooks;
  /** What else setup installs, in order, such as permission rules and sandbox access. */
  readonly parts: readonly SetupPart[];
  /** The kit's rules, which allow reads and deny credential files. Leave it out if the client has no deny rules. */
  readonly kitRules?: SetupPart;
  /** The default name of its instruction file. */
  readonly rulesName: string;
  /** The instruction files that may hold our rules. The first is the one that the client reads now. */
  rulesNames(search: RulesSearch): [string, ...string[]];
  /** The files of the handoff command. Only the person must be able to call it, not the model. */
  readonly handoff: readonly OwnFile[];
  subAgentFile(agent: SubAgent): OwnFile;

  /** For a client that runs hooks only after the person has accepted them. */
  readonly trust?: {
    /** What setup tells the person to do. */
    readonly step: string;
    check(plan: Plan, place: Place, hooks: readonly InstalledHook[]): Finding;
  };
  /** Reports sandbox settings that keep the agent from writing the store. `place` is the current project's. */
  checkSandbox?(plan: Plan, host: Host, place: Place): Finding[];

  readonly launch: LaunchProfile;
  readonly audit: AuditProfile;
  /** Without it, `todo cost` counts none of the client's tokens. */
  readonly usage?: UsageReader;
  readonly transcript?: TranscriptReader;
  readonly history?: HistoryLog;
}

/** The arguments that open the client interactively. Its program has the client's name. */
export interface LaunchProfile {
  /** Starts a conversation with this prompt. They come last. */
  start(prompt: string): string[];
  resume(session: string): string[];
  /** Has the client make a git work tree and work there. Leave it out if the client cannot. */
  worktree?(name: string): string[];
}

interface Hooks {
  /** The file that holds the hooks, relative to the client's directory. */
  readonly file: string;
  /** They call `todo hook generic`, because the client has no adapter of its own. */
  readonly isGeneric?: boolean;
  readonly events: readonly string[];
  /** The event for a typed message. Doctor sends one as a trial. */
  readonly promptEvent: string;
}

/** Hooks that share a JSON settings file with the person's own. */
export interface SettingsHooks extends Hooks {
  /** The events that the agent should not wait for. */
  readonly asyncEvents?: readonly string[];
  /** In the client's own unit. */
  readonly timeout: number;
  /** Limits an event to one tool. */
  readonly matchers?: Readonly<Record<string, string>>;
  /** Extra fields that name the hook on the client's screen. */
  readonly label?: Readonly<Record<string, string>>;
  /** The setting that turns every hook off. */
  readonly offSwitch?: { readonly key: string; readonly value: boolean };
}

/** Hooks in a file that only we write. */
interface FileHooks extends Hooks {
  text(command: string, job: SetupJob): string;
  /** Reads the hook command back from a file that is not JSON. */
  commandIn?(text: string): unknown;
}

export interface RulesSearch {
  readonly isProject: boolean;
  /** Reads a file in the project's root, or for user-level setup in the client's directory. */
  read(name: string): string | undefined;
  readonly setting: SettingReader;
}

/** Where a client keeps its configuration: either the person's own, or one repository's. */
export interface Place {
  readonly client: string;
  readonly profile: Profile;
  readonly directory: string;
  /** The client's user-level directory. It equals `directory` unless this is a project's place. */
  readonly userDirectory: string;
  /** The repository's root, if this is a project's place. */
  readonly project?: string;
}

/** A hook command and its position in a settings file. */
export interface InstalledHook {
  readonly event: string;
  readonly group: number;
  readonly index: number;
  readonly command: string;
}

/** One run of setup for one client. */
export interface SetupJob {
  readonly host: Host;
  readonly place: Place;
  readonly plan: Plan;
  readonly manifest: Manifest;
  /** The JSON file that holds the hooks. */
  readonly settings: Settings;
  /** Absent for a project, whose settings must work on any machine. */
  readonly install?: Install;
  /** Our hooks were there before this run. */
  readonly wasSetUp: boolean;
}

/** Something that setup can install and remove. Both methods must be safe to repeat. */
export interface SetupPart {
  add(job: SetupJob): void;
  remove(job: SetupJob): void;
}
