import { posix } from 'node:path';
import { oneLine, quoted, sentencesIn } from '@pan/harness';
import type { Tree } from '@pan/repo';
import { parseDocument } from 'yaml';
import { wordsIn } from '../rails/reprobe.ts';
import { pathsOf } from './variant.ts';

export const BEHAVIOURS = 'packages/prompts/test/behaviours/';
export const WAIVERS = 'packages/prompts/test/waivers.txt';

/** A sentence is the rewording of another if they share this much of their words. */
const LEAST_LIKENESS = 0.4;

interface Row {
  behaviour: string;
  rule?: string;
  in?: string;
}

interface Carried {
  /** The tables of behaviours that change, by path. */
  tables: Map<string, string>;
  /** In words, for whoever merges it. */
  moved: string[];
  /** Behaviours that no sentence of the variant stands for. To give one up is a person's decision. */
  dropped: string[];
}

/** Points each behaviour that quotes a prompt at the sentence into which the variant has rewritten its words. */
export async function carryClaims(tree: Tree, prompt: string): Promise<Carried> {
  const { shipped, variant } = pathsOf(prompt);
  const [before, after] = [
    sentencesIn((await tree.read(shipped)) ?? ''),
    sentencesIn((await tree.read(variant)) ?? ''),
  ];
  const fresh = after.map(({ text }) => text).filter((text) => !before.some((old) => old.text === text));
  const carried: Carried = { tables: new Map(), moved: [], dropped: [] };
  for (const file of tree.paths.filter((path) => path.startsWith(BEHAVIOURS))) {
    const table = parseDocument((await tree.read(file)) ?? '');
    const rows: Row[] = table.toJS() ?? [];
    for (const [index, { behaviour, rule, in: owner = posix.basename(file, '.yaml') }] of rows.entries()) {
      if (!rule || owner !== posix.basename(prompt, '.md') || quoted(after, oneLine(rule)).length > 0) continue;
      const old = quoted(before, oneLine(rule))
        .map(({ text }) => text)
        .join(' ');
      // It quotes one of the prompt's includes.
      if (!old) continue;
      const [heir] = fresh.toSorted((a, b) => likeness(old, b) - likeness(old, a));
      if (heir && likeness(old, heir) >= LEAST_LIKENESS) {
        table.setIn([index, 'rule'], heir);
        carried.tables.set(file, table.toString({ lineWidth: 0 }));
        carried.moved.push(`"${behaviour}" rested on "${old}", and now rests on "${heir}".`);
      } else carried.dropped.push(behaviour);
    }
  }
  return carried;
}

/** Dice's coefficient, of words that are long enough to mean something. */
function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map(
    (text) => new Set(wordsIn(text.toLowerCase()).filter(({ length }) => length > 3)),
  ) as [Set<string>, Set<string>];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}
