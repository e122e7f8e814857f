import { type PlanOptions, plan } from './run/plan.ts';
import { runTrial, type TrialOptions } from './run/trial.ts';
import { problemWith } from './run/verdict.ts';
import type { Scenario } from './scenario.ts';

/** `test` of vitest or of `node:test`. */
export type Register = (name: string, options: { timeout: number }, body: () => Promise<void>) => unknown;

// Each process has a limit of its own. This one only has to outlast the first download of a host.
const TIMEOUT_MS = 1_800_000;

/** Declares a test for each host and each control. A trial that could not run fails its test, and says why. */
export function testScenario(test: Register, scenario: Scenario, options: PlanOptions & TrialOptions = {}): void {
  for (const assignment of plan([scenario], options).flat()) {
    const { host, arm, control, seed } = assignment;
    const name = [
      scenario.id,
      host && `on ${host}`,
      arm && `in the arm ${arm.id}`,
      options.repeat && !control && `with seed ${seed}`,
    ];
    const model = (!control && options.model?.kind) || (scenario.script && 'scripted');
    const label = [...name, model && `(${model})`].filter(Boolean).join(' ');
    test(control ? `${label} turns red under ${control.id}` : label, { timeout: TIMEOUT_MS }, async () => {
      const trial = await runTrial(assignment, options);
      const problem = problemWith(trial);
      if (problem) throw new Error(`${trial.status}: ${problem}${trial.folder ? `\nKept in ${trial.folder}` : ''}`);
    });
  }
}
