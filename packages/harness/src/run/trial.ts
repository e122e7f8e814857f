import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Script, scripted, sumUsage } from '@pan/model-double';
import type { Check } from '../checks/check.ts';
import { isUnmet, messageOf } from '../outcomes.ts';
import { type Change, type Control, resolved, type Scenario } from '../scenario.ts';
import { buildStage } from '../stage/build.ts';
import type { Stage } from '../stage/stage.ts';
import type { CheckResult, Trial } from './log.ts';

export interface Assignment {
  scenario: Scenario;
  host: string | undefined;
  control?: Control;
  repeat: number;
  seed: number;
}

export interface TrialOptions {
  /** Keeps the files of trials that do not pass. */
  keep?: boolean;
  signal?: AbortSignal;
}

type Setup = Scenario & Partial<Change>;

export async function runTrial(assignment: Assignment, { keep, signal }: TrialOptions): Promise<Trial> {
  const { scenario, host, control, repeat, seed } = assignment;
  const setup: Setup = { ...scenario, ...control };
  const started = performance.now();
  const root = scratchFolder();
  const cleanUps: (() => Promise<void>)[] = [];
  let source = scripted([]);
  const play = (script: Script): void => {
    source = scripted(script, setup);
  };

  let stage: Stage | undefined;
  let outcome: Pick<Trial, 'status' | 'reason' | 'checks'>;
  try {
    const defer = (cleanUp: () => Promise<void>): number => cleanUps.push(cleanUp);
    stage = await buildStage({
      setup,
      host,
      seed,
      root,
      signal,
      play,
      defer,
      model: undefined,
      source: (call) => source(call),
    });
    outcome = verdictOf(await perform(setup, stage));
  } catch (error) {
    const status = (error as Error)?.name === 'Unavailable' ? 'skipped' : 'error';
    outcome = { status, reason: messageOf(error), checks: [] };
  }
  for (const cleanUp of cleanUps) await cleanUp();
  const isKept = keep && !control && outcome.status !== 'passed' && outcome.status !== 'skipped';
  if (!isKept) rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  signal?.throwIfAborted();

  const { input, output } = sumUsage(stage?.served ?? []);
  const seconds = Math.round(performance.now() - started) / 1000;
  return {
    scenario: scenario.id,
    host,
    control: control && { id: control.id, breaks: control.breaks },
    repeat,
    seed,
    model: scenario.script ? 'scripted' : 'none',
    ...outcome,
    metrics: { seconds, turns: stage?.served.length ?? 0, tokens: input + output, ...stage?.metrics },
    folder: isKept ? root : undefined,
  };
}

async function perform(setup: Setup, stage: Stage): Promise<CheckResult[]> {
  const [shortfall] = await attempt('the installation', () => setup.product?.install?.(stage));
  if (shortfall) return [shortfall];
  stage.installed.push(...stage.outputs.splice(0));
  // A sabotage that goes wrong must not be taken for one that worked.
  await setup.before?.(stage);
  if (stage.project.git('status', '--porcelain')) stage.project.commit('Install');
  if (setup.trusted !== false) stage.trust();
  stage.play(resolved(setup.script ?? [], stage));

  const results: CheckResult[] = [];
  for (const [index, step] of setup.steps.entries()) {
    if (results.length === 0) results.push(...(await attempt(`step ${index + 1}`, () => step(stage))));
  }
  for (const check of setup.checks) results.push(await evaluate(check, stage));
  return results;
}

/** A step that falls short is a failed check. Any other error is the trial's. */
async function attempt(name: string, step: () => unknown): Promise<CheckResult[]> {
  try {
    await step();
    return [];
  } catch (error) {
    if (!isUnmet(error)) throw error;
    return [{ kind: 'step', name, status: 'failed', detail: messageOf(error) }];
  }
}

async function evaluate({ kind, name, test }: Check, stage: Stage): Promise<CheckResult> {
  try {
    await test(stage);
    return { kind, name, status: 'passed' };
  } catch (error) {
    return { kind, name, status: isUnmet(error) ? 'failed' : 'error', detail: messageOf(error) };
  }
}

/** One sure failure decides, even if another check could not be made. */
function verdictOf(checks: CheckResult[]): Pick<Trial, 'status' | 'reason' | 'checks'> {
  const worst = checks.find(({ status }) => status === 'failed') ?? checks.find(({ status }) => status === 'error');
  return { status: worst?.status ?? 'passed', reason: worst && `${worst.name}: ${worst.detail}`, checks };
}

// The path of a Unix socket can have about 100 bytes.
const LONGEST_BASE = 70;

function scratchFolder(): string {
  const base = realpathSync(tmpdir());
  return mkdtempSync(join(Buffer.byteLength(base) > LONGEST_BASE ? '/tmp' : base, 'pan-trial-'));
}
