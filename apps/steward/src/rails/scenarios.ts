import { type Gate, outcomeOf } from '@pan/gates';
import { loadScenarios, run, type Scenario, score } from '@pan/harness';
import { count } from '@pan/page/words';
import { build, type Workshop } from '../autopilot/workshop.ts';

/** Builds the changed product and runs the chosen scenarios on it, with their scripts and their controls. */
export function scenariosPass(shop: Workshop, isChosen: (scenario: Scenario) => boolean, host?: string): Gate {
  const fix = 'Mend the product. The scenario stays as it is.';
  return {
    name: 'scenarios',
    async run({ signal, lab }) {
      // The tests borrow the worktree's build, which this is about to replace.
      await lab.head();
      const failure = await build(shop, signal);
      const problems = failure ? [failure] : await problemsIn(shop, isChosen, { host, signal });
      const reasons = problems.map((message) => ({ code: 'scenario_failed', message, fix }));
      const passed = 'Its scenarios pass with a scripted model, and their controls fail.';
      return outcomeOf({ passed, failed: count(reasons.length, 'problem') }, { reasons });
    },
  };
}

async function problemsIn(
  { settings, project }: Workshop,
  isChosen: (scenario: Scenario) => boolean,
  options: { host: string | undefined; signal: AbortSignal | undefined },
): Promise<string[]> {
  const { scenarios } = await loadScenarios(settings.scenarios, project.repo.root);
  const chosen = scenarios.filter(isChosen);
  if (chosen.length === 0) return ['No scenario covers this work.'];
  const { ok, rows, controls } = score(await run(chosen, options));
  const told = [
    ...rows.flatMap(({ scenario, problems }) => problems.map(({ text }) => `${scenario}: ${text}`)),
    ...controls.flatMap(({ scenario, id, problem }) => (problem ? `${scenario}, control ${id}: ${problem}` : [])),
  ];
  return ok || told.length > 0 ? told : ['No trial was scored.'];
}
