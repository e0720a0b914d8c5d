import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { expandHome } from '../../../base/system/paths.ts';
import type { Client } from '../clients/index.ts';
import { Plan, realPath } from '../config-files/plan.ts';
import { PROFILES } from '../profiles/profiles.ts';
import { placeOf } from '../setup/places.ts';
import { settingReader } from '../setup/rules.ts';
import { type Load, textAt } from './load.ts';

const DEEPEST_IMPORT = 5;

const instructionFiles = (host: Host, client: Client): string[] =>
  PROFILES[client].audit.instructionFiles({
    host,
    directory: placeOf(host, client).directory,
    setting: settingReader(new Plan(), host, client, projectRoot(host.cwd)),
  });

/** `@path` outside code. */
function importsIn(host: Host, file: string, text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)].map(([, name = '']) =>
    path.resolve(path.dirname(file), expandHome(name.replaceAll('\\ ', ' '), host.userHome)),
  );
}

/** A file that is reached twice, by links or imports, is loaded once. */
export function instructions(host: Host, client: Client): Load[] {
  const loads = new Map<string, Load>();
  const visit = (file: string, depth: number) => {
    const text = textAt(file);
    if (text === undefined || loads.has(realPath(file))) return;
    loads.set(realPath(file), { kind: depth === 0 ? 'instructions' : 'import', source: file, text });
    if (PROFILES[client].audit.followsImports && depth < DEEPEST_IMPORT)
      for (const imported of importsIn(host, file, text)) visit(imported, depth + 1);
  };
  for (const file of instructionFiles(host, client)) visit(file, 0);
  return [...loads.values()];
}
