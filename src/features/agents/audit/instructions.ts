import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { expandHome } from '../../../base/system/paths.ts';
import { realPath } from '../config-files/plan.ts';
import type { AuditProfile, AuditSearch } from '../profile/audit.ts';
import { textAt } from '../profile/search.ts';
import type { Load } from './load.ts';

const DEEPEST_IMPORT = 5;

/** `@path` outside code. */
function importsIn(host: Host, file: string, text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)].map(([, name = '']) =>
    path.resolve(path.dirname(file), expandHome(name.replaceAll('\\ ', ' '), host.userHome)),
  );
}

/** A file that is reached twice, by links or imports, is loaded once. */
export function instructions(audit: AuditProfile, search: AuditSearch): Load[] {
  const loads = new Map<string, Load>();
  const visit = (file: string, depth: number) => {
    const text = textAt(file);
    if (text === undefined || loads.has(realPath(file))) return;
    loads.set(realPath(file), { kind: depth === 0 ? 'instructions' : 'import', source: file, text });
    if (audit.followsImports && depth < DEEPEST_IMPORT)
      for (const imported of importsIn(search.host, file, text)) visit(imported, depth + 1);
  };
  for (const file of audit.instructionFiles(search)) visit(file, 0);
  return [...loads.values()];
}
