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
import { type Load, tokensIn } from './load.ts';

export interface Audit {
  readonly client: Client;
  readonly totalTokens: number;
  /** Our rules and our brief. The kit and a status hub are the person's choice, and are not counted as ours. */
  readonly ourTokens: number;
  /** Largest first. */
  readonly entries: readonly (Omit<Load, 'text'> & { readonly tokens: number })[];
  /** What may add to the total, by an amount that no file shows. */
  readonly unsized: readonly Omit<AddOn, 'text'>[];
  readonly duplicates: readonly Duplicate[];
  readonly ignored: readonly Ignored[];
}

const bothPlaces = (context: Context, client: Client): Place[] => [
  placeOf(context, client),
  placeOf(context, client, projectRoot(context.cwd)),
];

function brief(context: Context, client: Client): Load[] {
  const isSetUp = (place: Place) => installedHooks(new Plan(), place).length > 0;
  if (!bothPlaces(context, client).some(isSetUp)) return [];
  const text = context.store.read((state) =>
    briefOf(state, sessionOf(context, state), projectRoot(context.cwd), context.now()),
  );
  const hub = hubBrief(context, projectRoot(context.cwd));
  const source = 'todo brief';
  return [{ kind: 'brief', source, text }, ...(hub ? [{ kind: 'status hub', source, text: hub } as const] : [])];
}

function ourText({ kind, source, text }: Load): string {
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
  const loads = [...files, ...sized, ...brief(context, client)];
  const sum = (texts: string[]) => texts.reduce((total, text) => total + tokensIn(text), 0);
  return {
    client,
    totalTokens: sum(loads.map(({ text }) => text)),
    ourTokens: sum(loads.map(ourText)),
    entries: loads
      .map(({ text, ...load }) => ({ ...load, tokens: tokensIn(text) }))
      .sort((a, b) => b.tokens - a.tokens),
    unsized: others.filter(({ text }) => text === undefined),
    duplicates: duplicates(files),
    ignored: ignoredFiles(context, client, files),
  };
}

/** With no client named: those that have a directory here, or else all. */
export function audit(context: Context, named?: Client): Audit[] {
  const present = CLIENTS.filter((client) =>
    bothPlaces(context, client).some((place) =>
      // Many repositories have a .github that is not Copilot's.
      fs.existsSync(place.project === undefined ? place.directory : path.dirname(hooksFile(place))),
    ),
  );
  return (named ? [named] : present.length > 0 ? present : CLIENTS).map((client) => auditOf(context, client));
}
