import type { Planning } from '@pan/planning';
import { type Brief, quoted } from '@pan/workflow/briefs';
import { listPromoted } from '../promoted/shelves.ts';
import { describePattern } from './learn.ts';
import { patternsIn } from './patterns.ts';
import { placeOf } from './place.ts';
import { SUGGESTIONS_FORM, suggestionsFile } from './suggestions.ts';

const MOST_PATTERNS = 12;

/** The brief of the optimizer, for the project's own records or for a harvest. */
export async function optimizerBrief(planning: Planning, experiment?: string): Promise<Brief> {
  const place = placeOf(planning, experiment);
  const patterns = (await patternsIn(place)).slice(0, MOST_PATTERNS);
  const rules = listPromoted(planning).filter(({ id }) => patterns.some((pattern) => pattern.id === id));
  const write = patterns.length > 0 ? [suggestionsFile(place)] : [];
  const parts = [
    `# Brief for pan-optimizer: ${place.title}`,
    `Paths are relative to the project's root, ${planning.root}.`,
    write[0]
      ? `The patterns follow, by rank. Your suggestions go to:\n- ${write[0]}`
      : 'No pattern is on record. Say so.',
    ...patterns.map((pattern) => quoted(describePattern(pattern))),
    quoted({ title: 'Promoted already', text: rules.map(({ id, rule }) => `- ${id}: ${rule}`).join('\n') }),
    write[0] && quoted({ title: 'The form of your file', text: SUGGESTIONS_FORM }),
  ];
  return { agent: 'pan-optimizer', phase: null, write, text: parts.filter(Boolean).join('\n\n') };
}
