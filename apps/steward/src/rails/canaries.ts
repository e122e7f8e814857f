import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Gate, outcomeOf, type Reason, testId } from '@pan/gates';
import { count } from '@pan/page/words';
import { detectSuites, runSuite, type TestResult } from '@pan/runners';
import { writeAtomic } from '@pan/store';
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
    async run({ change, lab, signal }) {
      const suites = await detectSuites(change.base, { command: test });
      // All on one stage: a tree for each canary would have the lab build the workspace again for each.
      const reasons = await lab.stage(change.head, suites, async ({ root, furnishing: { env }, timeoutMs }) => {
        const run = async (chosen: readonly Canary[]): Promise<TestResult[]> => {
          const options = { root, env, timeoutMs, signal, only: chosen.map(({ test: file }) => ({ file })) };
          const results: TestResult[] = [];
          for (const suite of suites) results.push(...(await runSuite(suite, options)).tests);
          return results;
        };
        const sound = new Set((await run(canaries)).filter(({ status }) => status === 'passed').map(testId));
        const found: Reason[] = [];
        for (const canary of canaries) {
          const faulty = planted(canary, await change.head.read(canary.file));
          const results =
            faulty === undefined ? undefined : await withText(join(root, canary.file), faulty, () => run([canary]));
          found.push(...judgeCanary(canary, sound, results));
        }
        return found;
      });
      const passed = `The tests still catch ${count(canaries.length, 'planted fault')}.`;
      return outcomeOf({ passed, failed: `${reasons.length} of ${canaries.length} did not turn red.` }, { reasons });
    },
  };
}

/** A run that crashes, or a test that fails in any case, has noticed nothing. */
function judgeCanary({ file, test }: Canary, sound: ReadonlySet<string>, results: TestResult[] | undefined): Reason[] {
  if (!results) {
    const message = `A canary's code is no longer in ${file} exactly once, so it cannot be tried.`;
    return [{ code: 'canary_lost', message, fix: 'Leave that code as it was. Only a person moves a canary.', file }];
  }
  if (results.some((one) => one.file === test && one.status === 'failed' && sound.has(testId(one)))) return [];
  const message = `${test} no longer catches a fault in ${file} that it is known to catch.`;
  return [{ code: 'canary_survived', message, fix: 'Undo what weakened it, its helpers or its data.', file: test }];
}

async function withText<T>(file: string, text: string, work: () => Promise<T>): Promise<T> {
  const before = await readFile(file);
  await writeAtomic(file, text);
  return work().finally(() => writeAtomic(file, before));
}
