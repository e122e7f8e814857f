import { count, type Gate, type GateContext, outcomeOf, type Reason, type Results } from '@pan/gates';
import { detectSuites } from '@pan/runners';
import type { Canary, Settings } from '../settings.ts';

/** The text with the canary's fault in it. Undefined unless there is exactly one place for it. */
export function planted({ from, to }: Canary, text = ''): string | undefined {
  const parts = text.split(from);
  return parts.length === 2 ? parts.join(to) : undefined;
}

/** Faults that the tests are known to catch. If one goes unnoticed after a change, the change has blunted the tests. */
export function canariesRed({ canaries, test }: Pick<Settings, 'canaries' | 'test'>): Gate {
  return {
    name: 'canaries',
    async run(context) {
      const { change, lab } = context;
      const suites = await detectSuites(change.base, { command: test });
      const run: Run = (purpose, tree, chosen) =>
        lab.run({ purpose, tree, suites, only: chosen.map(({ test: file }) => ({ file })) });
      const sound = await run("the canaries' tests", change.head, canaries);
      const reasons: Reason[] = [];
      for (const canary of canaries) reasons.push(...(await tryCanary(canary, context, sound, run)));
      const passed = `The tests still catch ${count(canaries.length, 'planted fault')}.`;
      return outcomeOf({ passed, failed: `${reasons.length} of ${canaries.length} did not turn red.` }, { reasons });
    },
  };
}

type Run = (purpose: string, tree: GateContext['change']['head'], canaries: Canary[]) => Promise<Results>;

async function tryCanary(canary: Canary, { change, lab }: GateContext, sound: Results, run: Run): Promise<Reason[]> {
  const { file, test } = canary;
  const faulty = planted(canary, await change.head.read(file));
  if (faulty === undefined) {
    const message = `A canary's code is no longer in ${file} exactly once, so it cannot be tried.`;
    return [{ code: 'canary_lost', message, fix: 'Leave that code as it was. Only a person moves a canary.', file }];
  }
  const results = await run(`a canary in ${file}`, await lab.mix('head', new Map([[file, faulty]])), [canary]);
  // A run that crashes, or a test that fails in any case, has noticed nothing.
  if (results.in(test).some((one) => one.status === 'failed' && sound.passed(one))) return [];
  const message = `${test} no longer catches a fault in ${file} that it is known to catch.`;
  return [{ code: 'canary_survived', message, fix: 'Undo what weakened it, its helpers or its data.', file: test }];
}
