// The one way into the table of verbs. The build puts in its place a version that loads only the verb's own module.
import type { Verb } from './verb.ts';
import { verbs } from './verbs/index.ts';

export async function allVerbs(): Promise<readonly Verb[]> {
  return verbs;
}

export async function verbNamed(name: string): Promise<Verb | undefined> {
  return verbs.find((verb) => verb.name === name);
}
