import { digestOf } from '@pan/findings';

export type Category = 'security' | 'stability' | 'tests' | 'features' | 'optimize' | 'cleanup' | 'docs' | 'distill';

export type Kind = 'test' | 'finding' | 'mutant' | 'stub' | 'todo' | 'mark' | 'doc' | 'duplicate' | 'unused';

/** One piece of work that code found. Plain data. */
export interface Item {
  /** Starts with the kind, and stays the same while lines move. */
  id: string;
  kind: Kind;
  category: Category;
  /** 0 is the most urgent. */
  priority: number;
  title: string;
  /** From the repository's root. */
  file?: string;
  line?: number;
  /** What its finder knows it by: a test's name, a finding's id, a to-do's file. */
  ref?: string;
  /** The id of the mutant that a finding is about. */
  mutant?: string;
  /** The lines in question, or what else its finder can tell. */
  detail?: string;
}

export function idFor(kind: Kind, ...identity: (string | undefined)[]): string {
  return `${kind}-${digestOf(JSON.stringify(identity)).slice(0, 6)}`;
}

export function kindOf(id: string): Kind {
  return id.slice(0, id.indexOf('-')) as Kind;
}

/** Code can only suspect these, so the distiller judges each before anything is changed. */
export function isSuspicion(kind: Kind): boolean {
  return kind === 'duplicate' || kind === 'unused';
}
