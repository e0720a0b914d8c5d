import { parseDocument } from 'yaml';
import { valueAt } from '../config-files/settings.ts';
import { textAt } from './search.ts';

/** As much as can be made out: the clients forgive bad YAML too. */
export function looseYaml(text: string): unknown {
  try {
    return parseDocument(text, { logLevel: 'silent' }).toJS();
  } catch {
    return undefined;
  }
}

export function frontMatter(text: string): unknown {
  const yaml = /^---[ \t]*\r?\n([\s\S]*?)\r?\n---/.exec(text)?.[1] ?? '';
  // People write "description: Use when: ..." unquoted, which strict YAML reads as a map.
  return looseYaml(
    yaml.replace(/^description: *([^"'|>\s].*: .*)$/m, (_, words) => `description: ${JSON.stringify(words)}`),
  );
}

/** Whether a skill's front matter keeps it from the model. */
export const disablesInvocation = (file: string): boolean =>
  valueAt(frontMatter(textAt(file) ?? ''), 'disable-model-invocation') === true;
