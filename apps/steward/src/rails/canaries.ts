import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Gate, type GateContext, outcomeOf, type Reason, testId } from '@pan/gates';
import { count } from '@pan/page/words';
import type { Tree } from '@pan/repo';
import { detectSuites, runSuite, type Suite, type TestResult } from '@pan/runners';
import { PanError, writeAtomic } from '@pan/store';
import { type Canary, SETTINGS_FILE, type Settings } from '../settings.ts';

/** Why a canary did not turn red. */
type Miss = 'no_place' | 'no_test' | 'no_pass' | 'no_load' | 'unnoticed';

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
      const { base, head } = context.change;
      const suites = await detectSuites(base, { command: test });
      const missed = await missesOn(head, canaries, suites, context);
      // Only a canary that worked before the change can speak against it.
      const before =
        missed.size === 0 || base.id === head.id ? missed : await missesOn(base, [...missed.keys()], suites, context);
      const reasons = [...missed].map(([canary, miss]) => {
        const flaw = before.get(canary);
        return flaw ? broken(canary, flaw) : blunted(canary, miss);
      });
      const passed = `The tests still catch ${count(canaries.length, 'planted fault')}.`;
      return outcomeOf({ passed, failed: `${reasons.length} of ${canaries.length} did not turn red.` }, { reasons });
    },
  };
}

/** What can be told of the canaries without running a test, and so before any money is spent. */
export async function refuseBrokenCanaries(tree: Tree, canaries: readonly Canary[]): Promise<void> {
  for (const canary of canaries) {
    const miss = await absenceIn(tree, canary);
    if (!miss) continue;
    const { code, message, fix } = broken(canary, miss);
    throw new PanError(code, message, { fix });
  }
}

async function absenceIn(tree: Tree, canary: Canary): Promise<Miss | undefined> {
  if (planted(canary, await tree.read(canary.file)) === undefined) return 'no_place';
  return tree.has(canary.test) ? undefined : 'no_test';
}

/** All on one stage: a tree for each canary would have the lab build the workspace again for each. */
function missesOn(
  tree: Tree,
  canaries: readonly Canary[],
  suites: Suite[],
  { lab, signal }: GateContext,
): Promise<Map<Canary, Miss>> {
  return lab.stage(tree, suites, async ({ root, furnishing: { env }, timeoutMs }) => {
    const run = async (files: readonly string[]): Promise<TestResult[]> => {
      const options = { root, env, timeoutMs, signal, only: files.map((file) => ({ file })) };
      const results: TestResult[] = [];
      for (const suite of files.length > 0 ? suites : []) results.push(...(await runSuite(suite, options)).tests);
      return results;
    };
    const present = [...new Set(canaries.map(({ test }) => test))].filter((file) => tree.has(file));
    const sound = (await run(present)).filter(({ status }) => status === 'passed');
    // A run that crashes, or a test that fails in any case, has noticed nothing.
    const attempt = async (canary: Canary): Promise<Miss | undefined> => {
      const own = new Set(sound.filter(({ file }) => file === canary.test).map(testId));
      if (own.size === 0) return 'no_pass';
      const faulty = planted(canary, await tree.read(canary.file)) ?? '';
      const all = await withText(join(root, canary.file), faulty, () => run([canary.test]));
      const results = all.filter((one) => own.has(testId(one)));
      if (results.length === 0) return 'no_load';
      return results.some(({ status }) => status === 'failed') ? undefined : 'unnoticed';
    };
    const misses = new Map<Canary, Miss>();
    for (const canary of canaries) {
      const miss = (await absenceIn(tree, canary)) ?? (await attempt(canary));
      if (miss) misses.set(canary, miss);
    }
    return misses;
  });
}

function blunted({ file, test }: Canary, miss: Miss): Reason {
  if (miss === 'no_place') {
    const message = `A canary's code is no longer in ${file} exactly once, so it cannot be tried.`;
    return { code: 'canary_lost', message, fix: 'Leave that code as it was. Only a person moves a canary.', file };
  }
  const message = `${test} no longer catches a fault in ${file} that it is known to catch.`;
  return { code: 'canary_survived', message, fix: 'Undo what weakened it, its helpers or its data.', file: test };
}

function broken({ file, from, to, test }: Canary, miss: Miss): Reason {
  const why = {
    no_place: `${JSON.stringify(from)} is not there exactly once`,
    no_test: `there is no ${test}`,
    no_pass: `no test of ${test} passes, even without the fault`,
    no_load: `with ${JSON.stringify(to)} put in, the code cannot be loaded, so no test runs`,
    unnoticed: `${test} does not catch ${JSON.stringify(to)}`,
  }[miss];
  const message = `The canary in ${file} does not work, with or without a change: ${why}.`;
  const fix = `A person has to mend it in ${SETTINGS_FILE}, on the default branch.`;
  return { code: 'canary_broken', message, fix, file: SETTINGS_FILE };
}

async function withText<T>(file: string, text: string, work: () => Promise<T>): Promise<T> {
  const before = await readFile(file);
  await writeAtomic(file, text);
  return work().finally(() => writeAtomic(file, before));
}
