import { placeOf } from '@pan/page/words';
import type { Section } from '../briefs/assignment.ts';
import { quoted } from '../briefs/brief.ts';
import type { Item } from './item.ts';
import { DEMANDS } from './proof.ts';

export function sectionOf(item: Item): Section {
  const text = [[placeOf(item), item.title].filter(Boolean).join(': '), item.detail].filter(Boolean).join('\n\n');
  return { title: `The item ${item.id}`, text };
}

/** What whoever works on the item needs to know. */
export function taskFor(item: Item): string {
  return `${DEMANDS[item.kind].task}\n\n${quoted(sectionOf(item))}`;
}
