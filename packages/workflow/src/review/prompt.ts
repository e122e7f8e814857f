import type { Phase } from '@pan/planning';
import { loadPrompts } from '@pan/prompts';
import type { PanError } from '@pan/store';
import type { Section } from '../briefs/assignment.ts';
import { quoted } from '../briefs/brief.ts';
import type { Judge } from './assignments.ts';

const HEADLESS =
  'You can only read files in this session, so run no `pan` command and write nothing. Your brief is below, and your ' +
  'final message is your report. PAN records it.';

/** A judge's own prompt, with its brief in place of the command that would fetch it. */
export function headlessPrompt(judge: Judge, phase: Phase, sections: readonly Section[]): string {
  return [
    loadPrompts().agents.find(({ name }) => name === judge)?.body,
    `# Brief for ${judge}: phase ${phase.number}, ${phase.name}`,
    HEADLESS,
    ...sections.map(quoted),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function mendingPrompt(prompt: string, report: string, { message, fix }: PanError): string {
  const task = `Your first report was refused. ${message} ${fix} Give the whole report again, with the same findings.`;
  return [prompt, quoted({ title: 'Your first report', text: report }), task].filter(Boolean).join('\n\n');
}
