import { isCheckpoint } from './checks/plan-structure.ts';
import { applyEdit, type Edited, rewriteOrCreateFile } from './edits/change.ts';
import { need } from './read.ts';
import { tableRow } from './text/table.ts';
import { noteFile } from './tree/file-names.ts';
import type { Planning } from './tree/planning.ts';

export interface Validation {
  file: string;
  nyquist_compliant: boolean;
  /** The tasks that no command checks, and the truths that no test does. */
  unchecked: string[];
}

/** Writes the table of what checks each task and each truth of a phase. It follows from the plans alone. */
export function writeValidation(planning: Planning, name: string): Promise<Edited<Validation>> {
  return applyEdit(planning, () => {
    const phase = planning.phase(name);
    const plans = phase.plans.map(({ plan }) => need(plan)).filter(({ superseded }) => !superseded);
    const rows = plans.flatMap(({ id, type, tasks, truths, requirements }) => [
      ...tasks.map((task, index) => ({
        what: `${id} task ${index + 1}: ${task.name ?? ''}`,
        requirements,
        check: isCheckpoint(task) ? 'a person' : task.verify?.command,
      })),
      ...truths.map(({ text, test, covers }) => ({
        what: `${id} truth: ${text}`,
        requirements: covers.length > 0 ? covers : requirements,
        check: test ?? (type === 'docs' ? 'a reader' : undefined),
      })),
    ]);
    const unchecked =
      plans.length > 0 ? rows.filter(({ check }) => !check).map(({ what }) => what) : ['There is no plan.'];
    const result = {
      file: noteFile(planning, phase, 'validation'),
      nyquist_compliant: unchecked.length === 0,
      unchecked,
    };
    const text = [
      `---\nphase: "${phase.number}"\nnyquist_compliant: ${result.nyquist_compliant}\n---\n`,
      `# Phase ${phase.number}: what checks what\n`,
      '| Task or truth | Requirements | Checked by |\n|---|---|---|',
      ...rows.map(({ what, requirements, check = 'nothing' }) => tableRow([what, requirements.join(', '), check])),
      '',
    ].join('\n');
    return { steps: rewriteOrCreateFile(planning, result.file, '', () => text), result };
  });
}
