import path from 'node:path';
import { commentedFile, markdownFile } from '../../config-files/own-file.ts';
import type { SettingReader } from '../../config-files/settings.ts';
import { HANDOFF_DESCRIPTION, HANDOFF_STEPS } from '../../profile/handoff.ts';
import type { Profile } from '../../profile/profile.ts';
import { sandboxList } from '../../profile/sandbox.ts';
import { existingFiles, joinAll, pathsIn, projectDirectories } from '../../profile/search.ts';
import { checkGeminiSandbox } from './checks.ts';
import { geminiHistory, geminiTranscript } from './logs.ts';
import { geminiKitRules, geminiPermissions } from './policies.ts';
import { geminiUsage } from './usage.ts';

/** Aliases, so that they keep working when a model is retired. */
const MODELS = { small: 'flash-lite', middle: 'flash' };
const TOOLS = {
  read: 'read_file, grep_search, glob',
  web: 'web_fetch, google_web_search',
  run: 'run_shell_command',
  write: 'replace, write_file',
};

/** The context.fileName setting can rename the instruction file. */
function instructionNames(setting: SettingReader): string[] {
  const names = [setting('context', 'fileName')].flat().filter((name) => typeof name === 'string');
  return names.length > 0 ? names : ['GEMINI.md'];
}

export const geminiProfile: Profile = {
  // This variable replaces the home directory, not ~/.gemini.
  directoryFromEnv: (env) => env.GEMINI_CLI_HOME && path.join(env.GEMINI_CLI_HOME, '.gemini'),
  hooks: {
    file: 'settings.json',
    events: 'SessionStart BeforeAgent BeforeTool AfterTool Notification PreCompress AfterAgent SessionEnd'.split(' '),
    promptEvent: 'BeforeAgent',
    // In milliseconds.
    timeout: 5000,
    label: { name: 'todo-tui' },
    matchers: { BeforeTool: 'run_shell_command' },
    offSwitch: { key: 'hooksConfig.enabled', value: false },
  },
  parts: [geminiPermissions, sandboxList(['tools', 'sandboxAllowedPaths'], '$HOME')],
  kitRules: geminiKitRules,
  rulesName: 'GEMINI.md',
  rulesNames({ read, setting }) {
    const names = instructionNames(setting);
    return [names.find((name) => read(name) !== undefined) ?? names[0] ?? 'GEMINI.md', ...names, 'GEMINI.md'];
  },
  // Gemini cannot hide a skill from the model, so handoff is a command.
  handoff: [
    {
      name: 'commands/handoff.toml',
      text: commentedFile(`description = "${HANDOFF_DESCRIPTION}"`, `prompt = '''\n${HANDOFF_STEPS}\n'''`),
    },
  ],
  subAgentFile({ name, description, size, may, prompt }) {
    const tools = `[${may.map((each) => TOOLS[each]).join(', ')}]`;
    return { name: `agents/${name}.md`, text: markdownFile({ name, description, model: MODELS[size], tools }, prompt) };
  },
  checkSandbox: checkGeminiSandbox,
  launch: {
    start: (prompt) => ['-i', prompt],
    resume: (session) => ['--resume', session],
    worktree: (name) => ['--worktree', name],
  },
  usage: geminiUsage,
  audit: {
    instructionFiles: ({ host, userDirectory: directory, setting }) =>
      existingFiles([directory, ...projectDirectories(host)], instructionNames(setting)),
    followsImports: true,
    readsSharedSkills: true,
    whyNotAgentsMd: 'it is not named in the context.fileName setting',
    sources: ({ userDirectory, projectDirectory }) => ({
      settings: joinAll([userDirectory, projectDirectory], 'settings.json'),
      plugins: pathsIn(path.join(userDirectory, 'extensions')),
    }),
    plugin: { manifest: 'gemini-extension.json', rootVariables: ['extensionPath'], instructions: 'GEMINI.md' },
  },
  transcript: geminiTranscript,
  history: geminiHistory,
};
