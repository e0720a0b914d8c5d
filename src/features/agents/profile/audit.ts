import type { JSONPath } from 'jsonc-parser';
import type { Host } from '../../../app/context.ts';
import type { SettingReader } from '../config-files/settings.ts';

export interface AuditSearch {
  readonly host: Host;
  /** The current project's root. */
  readonly root: string;
  /** The client's user-level directory, and its directory in the project. */
  readonly userDirectory: string;
  readonly projectDirectory: string;
  readonly setting: SettingReader;
}

/** Where a client finds third-party hooks, MCP servers and plugins. */
export interface AddOnSources {
  /** Files that may list hooks or servers. They need not exist. */
  readonly settings: readonly string[];
  /** Where those files list servers, besides `mcpServers`. */
  readonly serverKeys?: readonly JSONPath[];
  /** The directories of the enabled plugins. */
  readonly plugins?: readonly string[];
  /** Plugins that are programs, whose output no file shows. */
  readonly programs?: readonly string[];
}

/** The text that hooks and MCP servers added to a past conversation. */
export interface SentText {
  fromHook(event: string, command: string): string | undefined;
  fromServer(name: string, isInPlugin: boolean): string | undefined;
}

/** What a client sends to the model at the start of a conversation. */
export interface AuditProfile {
  /** The instruction files that it loads, in order. They need not exist. */
  instructionFiles(search: AuditSearch): string[];
  /** Whether `@path` in an instruction file loads that path. */
  readonly followsImports?: boolean;
  /** The reason to give when it skips a project's AGENTS.md, if it has a rule that does. */
  readonly whyNotAgentsMd?: string;
  /** Whether it also reads the skills in `.agents`. */
  readonly readsSharedSkills?: boolean;
  isSkillHidden?(file: string): boolean;
  /** Whether it describes the files in `commands/` to the model. */
  readonly listsCommands?: boolean;
  /** The default is `.md`. */
  readonly subAgentExtension?: string;
  /** Another name that it accepts for the prompt event. */
  readonly promptEventAlias?: string;
  sources(search: AuditSearch): AddOnSources;
  readonly plugin?: {
    /** The file in a plugin's directory that may list its hooks and servers. */
    readonly manifest: string;
    /** The variables that stand for the plugin's directory in its hook commands. */
    readonly rootVariables: readonly string[];
    /** An instruction file that a plugin may add. */
    readonly instructions?: string;
  };
  /** For a client whose transcripts record what each hook and server sent. */
  sentLastTime?(search: AuditSearch): SentText;
}

/** A plugin format that several clients read. */
export const COMMON_PLUGIN_FORMAT = {
  manifest: '.claude-plugin/plugin.json',
  rootVariables: ['CLAUDE_PLUGIN_ROOT', 'PLUGIN_ROOT'],
};
