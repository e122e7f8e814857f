import type { Phase } from '@pan/planning';
import { loadPrompts } from '@pan/prompts';
import type { Section } from './assignment.ts';
import { headingOf, quoted } from './brief.ts';

const HEADLESS =
  'You can only read files in this session, so run no `pan` command and write nothing. Your brief is below, and your ' +
  'final message is your report. PAN records it.';

/** A judge's own prompt, with its brief in place of the command that would fetch it. */
export function headlessPrompt(
  agent: string,
  sections: readonly Section[],
  { phase, task }: { phase?: Phase; task?: string },
): string {
  const body = loadPrompts().agents.find(({ name }) => name === agent)?.body;
  return [body, headingOf(agent, phase), HEADLESS, task, ...sections.map(quoted)].filter(Boolean).join('\n\n');
}
