import { blocks } from '@pan/findings';
import { count } from '@pan/page/words';
import type { PhaseAccount } from './phase.ts';

/** Something that waits for a person. `text` may have commands in backticks; `items` are somebody else's words. */
export interface Need {
  text: string;
  items?: string[];
  phase?: string;
  isGrave?: boolean;
}

export function needsOf(phases: readonly PhaseAccount[]): Need[] {
  return phases.flatMap((phase) => needsOfPhase(phase).map((need) => ({ ...need, phase: phase.number })));
}

function needsOfPhase({ state, gate, verification, findings, editedPlans, plans }: PhaseAccount): Need[] {
  const needs: Need[] = [];
  if (state === 'refused') {
    const items = gate?.report.reasons.map(({ message }) => message);
    needs.push({ text: 'The gate refused it.', items, isGrave: true });
  }
  if (state === 'needs_person') {
    const items = verification?.humanVerification.map(({ test, expected }) =>
      expected ? `${test} (expected: ${expected})` : test,
    );
    needs.push({ text: 'Check what only a person can, then approve it.', items });
  }
  const open = findings.filter(({ status }) => status === 'open');
  const yours = open.filter((finding) => blocks(finding) || finding.referred);
  if (yours.length > 0) {
    const items = yours.map(({ id, severity, summary }) => `${summary} (${severity}, ${id})`);
    needs.push({ text: `${count(yours.length, 'finding')} to mend or rule on.`, items, isGrave: yours.some(blocks) });
  }
  if (editedPlans.length > 0) needs.push({ text: 'Plans were edited after the gate ran.', items: editedPlans });
  const problems = plans.flatMap(({ problem }) => problem ?? []);
  if (problems.length > 0) needs.push({ text: 'A planning file cannot be read.', items: problems, isGrave: true });
  return needs;
}
