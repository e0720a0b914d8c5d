import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { expandHome } from '../../../base/system/paths.ts';
import { realPath } from '../config-files/plan.ts';
import type { AuditProfile, AuditSearch } from '../profile/audit.ts';
import { readIfPossible } from '../profile/search.ts';
import type { LoadedText } from './load.ts';

const MAX_IMPORT_DEPTH = 5;

/** The files imported with `@path`. Code spans and blocks do not count. */
function importsIn(host: Host, file: string, text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)].map(([, name = '']) =>
    path.resolve(path.dirname(file), expandHome(name.replaceAll('\\ ', ' '), host.userHome)),
  );
}

/** A file that is reached twice, by links or imports, is loaded once. */
export function instructions(audit: AuditProfile, search: AuditSearch): LoadedText[] {
  const texts = new Map<string, LoadedText>();
  const visit = (file: string, depth: number) => {
    const text = readIfPossible(file);
    if (text === undefined || texts.has(realPath(file))) return;
    texts.set(realPath(file), { kind: depth === 0 ? 'instructions' : 'import', source: file, text });
    if (audit.followsImports && depth < MAX_IMPORT_DEPTH)
      for (const imported of importsIn(search.host, file, text)) visit(imported, depth + 1);
  };
  for (const file of audit.instructionFiles(search)) visit(file, 0);
  return [...texts.values()];
}
