import path from 'node:path';
import type { Plan } from './plan.ts';

const HEADER = '# What `todo setup --remove` needs to know to put things back as they were.';

/**
 * What `--remove` needs to know and cannot learn from the edited files, one fact per line. Most setups have no such
 * facts, and no file.
 */
export class Manifest {
  private readonly file: string;
  private readonly facts: Set<string>;

  constructor(
    private readonly plan: Plan,
    directory: string,
  ) {
    this.file = path.join(directory, 'todo-setup.txt');
    this.facts = new Set((plan.read(this.file) ?? '').split(/\r?\n/).filter((line) => line && line !== HEADER));
  }

  has(fact: string): boolean {
    return this.facts.has(fact);
  }

  add(fact: string): void {
    this.facts.add(fact);
  }

  /** Removes the facts of one kind, and returns their values. */
  take(kind: string): string[] {
    const found = [...this.facts].filter((fact) => fact.startsWith(`${kind} `));
    for (const fact of found) this.facts.delete(fact);
    return found.map((fact) => fact.slice(kind.length + 1));
  }

  clear(): void {
    this.facts.clear();
  }

  save(): void {
    const lines = [HEADER, ...[...this.facts].sort(), ''];
    this.plan.write(this.file, 'notes for --remove', this.facts.size > 0 ? lines.join('\n') : undefined);
  }
}
