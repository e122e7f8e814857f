import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isWithin } from '../paths.ts';
import { runnersNamed } from '../runners/index.ts';
import type { Wanted } from '../runners/runner.ts';
import type { Run, RunOptions, Step, Suite } from '../types.ts';
import { Channel } from './channel.ts';
import type { RunContext } from './context.ts';
import { cleanEnvironment } from './environment.ts';
import { Report } from './report.ts';
import { runStep } from './run-step.ts';
import { gistOf, Session } from './session.ts';

interface Failed {
  step: Step;
  exitCode: number | null;
  output: string;
}

/** Runs every step of a suite, whichever of them fail, and returns a result for each test. */
export async function runSuite(suite: Suite, options: RunOptions): Promise<Run> {
  const { only, signal } = options;
  signal?.throwIfAborted();
  const steps = only ? stepsFor(suite, only) : suite.steps;
  if (steps.length === 0) {
    return {
      outcome: 'finished',
      tests: [],
      loadFailures: [],
      exitCode: 0,
      failedSteps: [],
      output: '',
      durationMs: 0,
    };
  }
  const started = performance.now();
  const [root, folder] = await Promise.all([realpath(options.root), mkdtemp(join(tmpdir(), 'pan-run-'))]);
  try {
    const report = new Report(root);
    const session = new Session(options);
    const channel = new Channel(folder, root, only);
    const failed = await runSteps(steps, {
      root,
      env: cleanEnvironment(options.env),
      only,
      defaultFile: suite.definedIn ?? suite.dir,
      session,
      channel,
      report,
    });
    if (session.timedOut) {
      const message = `\`${failed.at(-1)?.step.command}\` was stopped after ${options.timeoutMs / 1000} s.`;
      report.problem('timed_out', message, report.worstProblem?.file);
    }
    return {
      ...conclude(suite, steps, report, failed),
      tests: report.tests,
      loadFailures: report.loadFailures,
      exitCode: failed[0] ? failed[0].exitCode : 0,
      failedSteps: failed.map(({ step }) => step),
      output: failed.at(session.timedOut ? -1 : 0)?.output ?? session.output,
      durationMs: Math.round(performance.now() - started),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The steps that may run these tests, and the earlier ones that may prepare for them. */
function stepsFor(suite: Suite, only: readonly Wanted[]): Step[] {
  const mayRun = ({ dir, kind, runners, script }: Step): boolean => {
    const files = only.map(({ file }) => file).filter((file) => isWithin(script?.dir ?? dir, file));
    if (kind === 'other') return files.length > 0;
    return runnersNamed(runners).some((runner) => files.some((file) => runner.files.test(file)));
  };
  // An unknown command in another package's test script is that package's tests.
  const prepares = ({ kind, script }: Step): boolean =>
    kind === 'build' || (kind === 'other' && !(script?.name === 'test' && script.dir !== suite.dir));
  const steps = suite.steps.slice(0, suite.steps.findLastIndex(mayRun) + 1);
  return steps.filter((step) => prepares(step) || mayRun(step));
}

async function runSteps(steps: Step[], context: RunContext): Promise<Failed[]> {
  const { report, session } = context;
  const failed: Failed[] = [];
  for (const step of steps) {
    const heard = report.heard;
    session.clearOutput();
    const exitCode = await runStep(step, context);
    if (exitCode !== 0 || session.timedOut) failed.push({ step, exitCode, output: session.output });
    if (session.timedOut) break;
    if (step.kind !== 'test' || report.heard > heard) continue;
    if (exitCode === 0) report.problem('ended_early', `\`${step.command}\` ended without reporting on its tests.`);
    else report.problem('crashed', `\`${step.command}\` failed before it ran a test: ${gistOf(session.output)}`);
  }
  return failed;
}

function conclude(suite: Suite, steps: Step[], report: Report, failed: Failed[]): Pick<Run, 'outcome' | 'problem'> {
  const build = failed.find(({ step }) => step.kind === 'build');
  if (build && report.tests.length + report.loadFailures.length === 0 && report.worstProblem?.outcome !== 'timed_out') {
    return { outcome: 'crashed', problem: { message: `\`${build.step.command}\` failed, and then no test ran.` } };
  }
  if (report.worstProblem) {
    const { outcome, ...problem } = report.worstProblem;
    return { outcome, problem };
  }
  // In a narrow run, a suite's known runners may have had nothing to do.
  const wasIdle = suite.runners.length > 0 && steps.every(({ kind }) => kind !== 'test');
  if (report.heard > 0 || wasIdle) return { outcome: 'finished' };
  return { outcome: 'no_results', problem: { message: `\`${suite.command}\` reported no single tests.` } };
}
