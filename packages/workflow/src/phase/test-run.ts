import { posix } from 'node:path';
import { type Reason, type Results, testId, tests, withLab } from '@pan/gates';
import {
  need,
  padPhaseId,
  phaseDirectory,
  requirementsOfPhase,
  type TracedRequirement,
  traceRequirements,
} from '@pan/planning';
import { Workbench } from '@pan/repo';
import { readText, writeAtomic } from '@pan/store';
import type { Project } from '../open.ts';
import { type PhaseOptions, readTerms } from './terms.ts';

interface RunRecord {
  /** The commit that was run. The change's run includes whatever is uncommitted. */
  head: string | null;
  command: string;
  exit_code: number | null;
  counts: { passed: number; failed: number; skipped: number };
  /** Ids of tests that failed, and paths of test files that did not load. */
  failing: string[];
  recorded_at: string;
}

export interface TestRun extends RunRecord {
  v: 1;
  ok: boolean;
  phase: string;
  /** Failures that were not there at the base. */
  regressions: string[];
  /** The last `--baseline` run. */
  baseline?: RunRecord;
  reasons: Reason[];
  warnings: Reason[];
}

type RunOptions = Pick<PhaseOptions, 'signal' | 'onEvent'>;

/** Runs the suite on the change, or on the phase's base, and writes a record for people and agents. No gate reads it. */
export function runPhaseTests(
  project: Project,
  name: string,
  { baseline, ...options }: RunOptions & { baseline?: boolean } = {},
): Promise<TestRun & { file: string }> {
  return Workbench.use(project.repo, async (bench) => {
    const { context, judging } = await readTerms(project, bench, name, options);
    const { phase, footing } = context;
    const file = posix.join(phaseDirectory(project.planning, phase), `${padPhaseId(phase.id)}-test-run.json`);
    const path = project.planning.disk.path(file);
    const run = await withLab(bench, footing.base, judging, async (gateContext) => {
      const { lab, change } = gateContext;
      if (baseline) {
        const results = await lab.run({
          purpose: 'the suite at the base',
          tree: change.base,
          suites: await lab.suites('base'),
        });
        const record = recordOf(results, footing.basis.commit);
        return {
          ...record,
          ok: results.ranTests && results.broken.length === 0,
          regressions: [],
          baseline: record,
          reasons: [],
          warnings: [],
        };
      }
      const { reasons = [], warnings = [] } = await tests().run(gateContext);
      const record = recordOf((await lab.head()).results, (await project.repo.resolve('HEAD')) ?? null);
      const regressions = reasons.flatMap(({ code, test, file }) => (code === 'tests_failed' && (test ?? file)) || []);
      return {
        ...record,
        ok: reasons.length === 0,
        regressions,
        baseline: await storedBaseline(path),
        reasons,
        warnings,
      };
    });
    const record: TestRun = { v: 1, phase: phase.number, ...run };
    await writeAtomic(path, `${JSON.stringify(record, null, 2)}\n`);
    return { ...record, file };
  });
}

export interface Trace {
  ok: boolean;
  phase: string;
  requirements: TracedRequirement[];
}

/**
 * Follows each requirement of a phase through its criteria, tasks and tests, to the result of a run made now.
 * By default the phase is the first that is not complete.
 */
export function tracePhase(project: Project, named: string | undefined, options: RunOptions = {}): Promise<Trace> {
  const { planning } = project;
  const phases = planning.phases();
  const name = named ?? (phases.find(({ ticked }) => !ticked) ?? phases.at(-1))?.number ?? '1';
  return Workbench.use(project.repo, async (bench) => {
    const { context, judging } = await readTerms(project, bench, name, options);
    const plans = context.phase.plans.map(({ plan }) => need(plan));
    const { results } = await withLab(bench, context.footing.base, judging, ({ lab }) => lab.head());
    const resultOf = (selector: string): 'passed' | 'failed' | undefined => {
      const statuses = results.selected(project.inRepo(selector)).map(({ status }) => status);
      return (['failed', 'passed'] as const).find((status) => statuses.includes(status));
    };
    const ids = requirementsOfPhase(planning, context.phase);
    const requirements = traceRequirements({ ids, requirements: planning.requirements(), plans, resultOf });
    const ok = requirements.every(({ result }) => result === 'passed' || result === 'not_applicable');
    return { ok, phase: name, requirements };
  });
}

function recordOf(results: Results, head: string | null): RunRecord {
  const [passed, failed] = [results.with('passed').length, results.with('failed').length];
  const worst = results.runs.find(({ exitCode }) => exitCode !== 0) ?? results.runs[0];
  return {
    head,
    command: results.runs.map(({ suite }) => suite.command).join('; '),
    exit_code: worst?.exitCode ?? null,
    counts: { passed, failed, skipped: results.tests.length - passed - failed },
    failing: [...results.with('failed').map(testId), ...results.loadFailures.map(({ file }) => file)],
    recorded_at: new Date().toISOString(),
  };
}

async function storedBaseline(path: string): Promise<RunRecord | undefined> {
  try {
    return JSON.parse((await readText(path)) ?? '{}').baseline;
  } catch {
    // The record is only a report, and the new one replaces it.
    return undefined;
  }
}
