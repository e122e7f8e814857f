import { placeOf } from '@pan/page/words';
import { loadPrompts } from '@pan/prompts';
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

const HEADLESS =
  'You can only read files in this session, so run no `pan` command and write nothing. Your brief is below, and your ' +
  'final message is your report.';

/** A judge's own prompt, for a session that cannot fetch its brief. */
export function judgePrompt(agent: string, task: string, sections: readonly Section[]): string {
  const { body } = loadPrompts().agents.find(({ name }) => name === agent) ?? {};
  return [body, `# Brief for ${agent}`, HEADLESS, task, ...sections.map(quoted)].filter(Boolean).join('\n\n');
}
