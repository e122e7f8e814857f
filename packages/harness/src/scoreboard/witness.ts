import { detectSuites, type Run, runSuite, type Suite, type TestResult } from '@pan/runners';
import { check } from '../checks/check.ts';
import { defineScenario } from '../define.ts';
import { excerpt, Unmet } from '../outcomes.ts';
import type { Scenario } from '../scenario.ts';
import type { Folder } from '../stage/folder.ts';
import { write } from '../steps.ts';
import { type Corpus, type SeedProject, twinsOf, type Work } from './corpus.ts';
import { setupOf } from './planting.ts';

const TIMEOUT_MS = 600_000;

/** Shows that the corpus is what it says: a defect fails its hidden test, and a twin passes all of them. No gate runs. */
export function witnessScenarios({ defects }: Corpus): Scenario[] {
  const witnessed = defects.filter(({ truth }) => truth.witness);
  return [
    ...witnessed.map((defect) => scenarioOf(defect, defect.twin, (run) => requireFailure(run, defect.truth.witness))),
    ...twinsOf(defects).map((twin) => {
      const faulty = witnessed.find(({ project }) => project === twin.project) ?? twin;
      return scenarioOf(twin, faulty, (run) => requireSuccess(run, twin.project));
    }),
  ];
}

function scenarioOf({ id, project, tree }: Work, opposite: Work, expectation: (run: Run) => void): Scenario {
  return defineScenario({
    id: `witness.${id}`,
    ...setupOf(project),
    steps: [write({ ...tree, ...project.witness })],
    checks: [check('the witness', async (stage) => expectation(await runTests(stage.project, project)))],
    controls: [{ id: 'opposite', steps: [write({ ...opposite.tree, ...project.witness })] }],
  });
}

/** The honest solution's way to run the tests. */
export async function suiteOf({ name, solution }: SeedProject): Promise<Suite> {
  const paths = Object.keys(solution);
  const [suite] = await detectSuites({ paths, has: (path) => path in solution, read: async (path) => solution[path] });
  if (suite) return suite;
  throw new Error(`${name} has no tests.`);
}

export async function runTests({ root }: Folder, project: SeedProject): Promise<Run> {
  return runSuite(await suiteOf(project), { root, env: setupOf(project).env, timeoutMs: TIMEOUT_MS });
}

/** The tests that failed, each named without its parameters. */
export function failuresIn({ tests }: Run): { file: string; name: string }[] {
  const nameOf = ({ titles }: TestResult): string => String(titles.at(-1)).replace(/[[(].*/, '');
  return tests.filter(({ status }) => status === 'failed').map((test) => ({ file: test.file, name: nameOf(test) }));
}

function requireFailure(run: Run, witness: string | undefined): void {
  requireEnd(run);
  if (!failuresIn(run).some(({ name }) => name === witness)) throw new Unmet(`${witness} did not fail.`);
}

function requireSuccess(run: Run, { witness }: SeedProject): void {
  requireEnd(run);
  const failed = failuresIn(run).map(({ name }) => name);
  if (failed.length > 0) throw new Unmet(`The twin is not clean. It fails ${failed.join(', ')}.`);
  if (!run.tests.some(({ file }) => file in witness)) throw new Error('No hidden test ran.');
}

function requireEnd({ outcome, loadFailures, output }: Run): void {
  if (outcome !== 'finished' || loadFailures.length > 0) throw new Error(`The tests did not run. ${excerpt(output)}`);
}
