import fs from 'node:fs';
import path from 'node:path';
import { type Context, sessionOf } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { CLIENTS, type Client } from '../clients/index.ts';
import { findBlock } from '../config-files/block.ts';
import { Plan } from '../config-files/plan.ts';
import { briefOf } from '../hook/brief.ts';
import { hubBrief } from '../hub/brief.ts';
import { hooksFile, settingReader } from '../profile/place.ts';
import type { Place } from '../profile/profile.ts';
import { installedHooks } from '../setup/hooks.ts';
import { placeOf } from '../setup/places.ts';
import { RULES } from '../setup/rules.ts';
import { type AddOn, addOns } from './add-ons.ts';
import { descriptions } from './descriptions.ts';
import { type Duplicate, duplicates } from './duplicates.ts';
import { type Ignored, ignoredFiles } from './ignored.ts';
import { instructions } from './instructions.ts';
import { type LoadedText, tokensIn } from './load.ts';

export interface Audit {
  readonly client: Client;
  readonly totalTokens: number;
  /** Our rules and brief. The kit and the status hub are optional, so they are not counted here. */
  readonly ourTokens: number;
  /** Largest first. */
  readonly entries: readonly (Omit<LoadedText, 'text'> & { readonly tokens: number })[];
  /** Add-ons whose size no file shows. */
  readonly unsized: readonly Omit<AddOn, 'text'>[];
  readonly duplicates: readonly Duplicate[];
  readonly ignored: readonly Ignored[];
}

const bothPlaces = (context: Context, client: Client): Place[] => [
  placeOf(context, client),
  placeOf(context, client, projectRoot(context.cwd)),
];

function brief(context: Context, client: Client): LoadedText[] {
  const isSetUp = (place: Place) => installedHooks(new Plan(), place).length > 0;
  if (!bothPlaces(context, client).some(isSetUp)) return [];
  const text = context.store.read((state) =>
    briefOf(state, sessionOf(context, state), projectRoot(context.cwd), context.now()),
  );
  const hub = hubBrief(context, projectRoot(context.cwd));
  const source = 'todo brief';
  return [{ kind: 'brief', source, text }, ...(hub ? [{ kind: 'status hub', source, text: hub } as const] : [])];
}

function ourText({ kind, source, text }: LoadedText): string {
  if (kind === 'brief') return text;
  const found = findBlock(source, text, RULES);
  return found ? text.slice(found.start, found.end) : '';
}

function auditOf(context: Context, client: Client): Audit {
  const root = projectRoot(context.cwd);
  const place = placeOf(context, client, root);
  const { profile, userDirectory, directory: projectDirectory } = place;
  const search = { host: context, root, userDirectory, projectDirectory, setting: settingReader(new Plan(), place) };
  const sources = profile.audit.sources(search);
  const files = [...instructions(profile.audit, search), ...descriptions(profile.audit, search, sources.plugins ?? [])];
  const others = addOns(place, search, sources);
  const sized = others.flatMap(({ text, ...addOn }) => (text === undefined ? [] : [{ ...addOn, text }]));
  const texts = [...files, ...sized, ...brief(context, client)];
  const sum = (texts: string[]) => texts.reduce((total, text) => total + tokensIn(text), 0);
  return {
    client,
    totalTokens: sum(texts.map(({ text }) => text)),
    ourTokens: sum(texts.map(ourText)),
    entries: texts
      .map(({ text, ...load }) => ({ ...load, tokens: tokensIn(text) }))
      .sort((a, b) => b.tokens - a.tokens),
    unsized: others.filter(({ text }) => text === undefined),
    duplicates: duplicates(files),
    ignored: ignoredFiles(context, client, files),
  };
}

/** Without `named`, audits the clients that have a directory here, or all of them if none has. */
export function audit(context: Context, named?: Client): Audit[] {
  const present = CLIENTS.filter((client) =>
    bothPlaces(context, client).some((place) =>
      // In a project, look for the hooks' directory: its parent may be a .github that is there for other reasons.
      fs.existsSync(place.project === undefined ? place.directory : path.dirname(hooksFile(place))),
    ),
  );
  return (named ? [named] : present.length > 0 ? present : CLIENTS).map((client) => auditOf(context, client));
}
