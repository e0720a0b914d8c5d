import { parseDocument } from 'yaml';
import { valueAt } from '../config-files/settings.ts';
import { readIfPossible } from './search.ts';

/** Parses as much as it can, because the clients also tolerate invalid YAML. */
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
  valueAt(frontMatter(readIfPossible(file) ?? ''), 'disable-model-invocation') === true;
