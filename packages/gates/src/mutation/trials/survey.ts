import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type LoadFailure, runProcess, runSuite, type Step, type Suite } from '@pan/runners';
import { type Rig, type RigOptions, rig, takeJournal } from '@pan/runners/trials';
import { onLanes } from './lanes.ts';
import { type Probe, probe, shareLoads } from './probe.ts';

/** Which tests reach which mutants. */
export interface Survey {
  rigs: { suite: Suite; rig: Rig; probes: Probe[] }[];
  /** Mutants that a suite reaches where no trial can switch them on: in a build, say, or under an unknown runner. */
  strays: Map<Suite, Set<number>>;
  /** Suites that could not be run with the switches in. */
  unknown: Set<Suite>;
  /** Suites whose tests leave files behind, which a later run might take for its own work. */
  untidy: Set<Suite>;
  compileErrors: LoadFailure[];
}

const COMPILED = /\.(?:go|rs|java)$/;
const TOOLS_OWN = /(?:^|\/)(?:node_modules|target|build|coverage|__pycache__|\.[\w.-]+|Cargo\.lock)(?:\/|$)/;

export const emptySurvey = (): Survey => ({
  rigs: [],
  strays: new Map(),
  unknown: new Set(),
  untidy: new Set(),
  compileErrors: [],
});

/** Fills in `survey`, whose rigs the caller closes. It stops at the first step that does not compile. */
export async function takeSurvey(
  survey: Survey,
  suites: readonly Suite[],
  options: RigOptions,
  strays: string,
): Promise<void> {
  for (const suite of suites) {
    for (const step of suite.steps) {
      await surveyStep(survey, suite, step, { ...options, folder: mkdtempSync(join(options.folder, 'r')) });
      survey.strays.set(suite, new Set([...(survey.strays.get(suite) ?? []), ...takeJournal(strays).hits]));
      if (survey.compileErrors.length > 0) return;
    }
  }
}

async function surveyStep(survey: Survey, suite: Suite, step: Step, options: RigOptions): Promise<void> {
  const alone = { ...suite, steps: [step] };
  const compiled = (failures: LoadFailure[] = []): LoadFailure[] =>
    failures.filter(({ kind, file }) => kind === 'compile' && COMPILED.test(file));
  const before = await looseFiles(options.root);
  const { rigs, compileErrors } = step.kind === 'test' ? await rig(alone, options) : {};
  const found = (rigs ?? []).map((one) => ({ suite, rig: one, probes: [] as Probe[] }));
  // A host for each package of a large workspace would not fit in memory.
  if (found.length > 0) await Promise.all(survey.rigs.map((earlier) => earlier.rig.close()));
  survey.rigs.push(...found);
  survey.compileErrors = compiled(compileErrors);
  if (survey.compileErrors.length > 0) return;

  if (!rigs) {
    const run = await runSuite(alone, options);
    survey.compileErrors = compiled(run.loadFailures);
    if (run.exitCode !== 0 || (run.outcome !== 'finished' && run.outcome !== 'no_results')) survey.unknown.add(suite);
    return;
  }
  for (const { rig: one, probes } of found)
    await onLanes(one, one.units, async (lane, unit) => void probes.push(await probe(lane, unit, options.timeoutMs)));
  for (const { probes } of found) shareLoads(probes);
  if ([...(await looseFiles(options.root))].some((path) => !before.has(path))) survey.untidy.add(suite);
}

async function looseFiles(root: string): Promise<Set<string>> {
  const paths = new Set<string>();
  const onLine = (path: string): void => void (TOOLS_OWN.test(path) || paths.add(path));
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  await runProcess(['git', 'ls-files', '--others', '--modified', '--directory', '--no-empty-directory'], {
    cwd: root,
    env,
    onLine,
  });
  return paths;
}
