import { pathToFileURL } from 'node:url';
import type { LoopEvent } from '@pan/autodev';
import { formatReport } from '@pan/gates';
import type { DemoResult } from './run.ts';

export const OPENING_WORDS = `PAN demo: a shopping basket, in two phases.
The agent is scripted: no model, no key, no network. The gates, the tests and git are real.`;

const ROLES: Record<string, string> = { plan: 'planner ', execute: 'executor', verify: 'verifier' };

export function narrationOf(event: LoopEvent, color: boolean): string | undefined {
  if (event.type === 'unit-started') return event.step === 'plan' ? `\nPhase ${event.phase}` : undefined;
  if (event.type !== 'unit-finished') return undefined;
  const { unit, report } = event;
  if (unit.step !== 'gate') return `  scripted ${ROLES[unit.step]}  "${unit.said}"`;
  if (!report || report.ok) {
    const passed = Object.entries(report?.facts ?? {}).filter(([, { status }]) => status === 'passed');
    return `  real gate          Passed: ${passed.map(([name]) => name).join(', ')}.\n  Phase ${unit.phase} is complete.`;
  }
  const refusal = formatReport(report, 'text', { color }).replace(/^(?=.)/gm, '    ');
  return `  real gate          Refused:\n\n${refusal}\n\n  The loop hands these reasons to a fresh attempt.`;
}

export function closingWords({ stop_reason, message, dir, branch, dossier }: DemoResult): string {
  const page = `The dossier of this scripted run, to open in a browser:\n  ${pathToFileURL(dossier)}`;
  if (stop_reason !== 'complete') return `\nThe demo stopped (${stop_reason}). ${message}\n\n${page}`;
  return `
Both phases are complete. The agent was scripted; the gates were real.
The project is in ${dir}, on the branch ${branch}.

To judge the last change in a repository of your own:
  pan check                                   (from a clone of PAN: npm start -- check --cwd <your repository>)

${page}`;
}
