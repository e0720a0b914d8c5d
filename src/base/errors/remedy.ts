// The model does not know whether it serves a command or the dashboard. So a remedy that involves a command or a key is
// only a named step, and each front end has its own words for it.

type Nothing = Record<never, never>;

/** Each step, with what its wording needs. */
interface Steps {
  'list-tasks': Nothing;
  'list-items': Nothing;
  'list-periods': Nothing;
  'list-gaps': Nothing;
  'list-invoices': Nothing;
  'force-billed': Nothing;
  'force-amount': Nothing;
  'give-font': Nothing;
  'name-task': Nothing;
  'name-receiver': Nothing;
  'pick-own-item': { task: number };
  reopen: { task: number };
  'move-to-top': { task: number };
  'close-with-contents': Nothing;
  'close-unproven': { task: number };
  'answer-silence': Nothing;
  'ask-about-silence': Nothing;
  'settle-as-gap': Nothing;
  'skip-undo': Nothing;
  'export-all': Nothing;
  'give-allocation': Nothing;
  'give-action-command': Nothing;
  'run-proof': { item: number; command: readonly string[] };
  'reuse-proof': { item: number };
  'cite-proof': { item: number };
  'give-analysis': { item: number };
  'finish-sources': Nothing;
  'prove-or-block': { item: number };
}

/** Text that suits every front end, or a step for the front end to put in words. */
export type Remedy = string | { [K in keyof Steps]: { readonly step: K } & Readonly<Steps[K]> }[keyof Steps];

/** A front end's words for every step. */
export type Wording = { readonly [K in keyof Steps]: string | ((details: Steps[K]) => string) };

export function worded(remedy: Remedy, wording: Wording): string {
  if (typeof remedy === 'string') return remedy;
  const words = wording[remedy.step] as string | ((details: Remedy) => string);
  return typeof words === 'string' ? words : words(remedy);
}
