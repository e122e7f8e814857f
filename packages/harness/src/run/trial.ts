import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Script, type Source, scripted, sumUsage } from '@pan/model-double';
import type { Model, Opened } from '../models.ts';
import { Unavailable } from '../outcomes.ts';
import { type Change, type Control, resolved, type Scenario } from '../scenario.ts';
import { buildStage } from '../stage/build.ts';
import type { Stage } from '../stage/stage.ts';
import { surroundingsOf } from '../stage/surroundings.ts';
import { withDeadline } from './deadline.ts';
import { isScored, type Trial } from './log.ts';
import { mishap, outcomeOf, withModelTrouble } from './outcome.ts';
import { perform, type Variant } from './perform.ts';

export interface Assignment {
  scenario: Scenario;
  host: string | undefined;
  arm?: Change | undefined;
  control?: Control;
  repeat: number;
  seed: number;
}

export interface TrialOptions {
  /** By default, each scenario's script. */
  model?: Model | undefined;
  /** Keeps the files of trials that do not pass. */
  keep?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

// A real API is now and then overloaded.
const LIVE_RETRIES = 4;
const DEFAULT_TIMEOUT_MS = 7_200_000;

export async function runTrial(assignment: Assignment, options: TrialOptions): Promise<Trial> {
  const { scenario, host, arm, control, repeat, seed } = assignment;
  const variant: Variant = { ...scenario, ...arm, ...control };
  const model = modelFor(variant, assignment, options.model);
  const started = performance.now();
  const root = scratchFolder();
  const cleanUps: (() => Promise<void>)[] = [];

  let opened: Opened = { source: scripted([]) };
  let stage: Stage | undefined;
  const play = (script: Script): void => {
    if (!model) opened = { source: scripted(script, { ...variant, faults: { seed, ...variant.faults } }) };
  };
  async function attempt(signal: AbortSignal): Promise<Trial['checks']> {
    if (variant.paid && !variant.script && !model) throw new Unavailable('Not measured: it needs a real model.');
    const setup = { retries: model?.kind === 'live' ? LIVE_RETRIES : 0, ...variant };
    const source: Source = (call) => opened.source(call);
    const defer = (cleanUp: () => Promise<void>): number => cleanUps.push(cleanUp);
    const built = await buildStage({
      setup,
      host,
      seed,
      root,
      source,
      play,
      defer,
      model: model?.name,
      signal,
    });
    stage = built;
    return perform(variant, built, async () => {
      const series = { scenario: scenario.id, host, variant: (arm ?? control)?.id };
      if (model) opened = await model.open(series, repeat, surroundingsOf(built, variant));
      else play(resolved(variant.script ?? [], built));
    });
  }

  const checks = withDeadline(scenario.timeoutMs ?? DEFAULT_TIMEOUT_MS, options.signal, attempt);
  let outcome = withModelTrouble(await checks.then(outcomeOf, mishap), stage?.exchanges ?? []);
  for (const cleanUp of cleanUps) await cleanUp();
  const isKept = options.keep && !control && !['passed', 'skipped'].includes(outcome.status);
  if (!isKept) rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  options.signal?.throwIfAborted();
  // A cassette that cannot be written must not take the run's other trials with it.
  if (isScored(outcome)) outcome = (await opened.keep?.().then(() => outcome, mishap)) ?? outcome;

  return {
    scenario: scenario.id,
    host,
    arm: arm?.id,
    control: control && { id: control.id, breaks: control.breaks },
    repeat,
    seed,
    model: model?.kind ?? (variant.script || stage?.exchanges.length ? 'scripted' : 'none'),
    product: stage?.productId,
    ...outcome,
    metrics: { seconds: Math.round(performance.now() - started) / 1000, ...(stage && metricsOf(stage, model)) },
    folder: isKept ? root : undefined,
  };
}

/** A control keeps to the script where there is one: that is free, and the same each time. */
function modelFor({ script, paid }: Variant, { host, control }: Assignment, model?: Model): Model | undefined {
  return (script ? !control : paid || host) ? model : undefined;
}

function metricsOf({ served, metrics }: Stage, model?: Model): Record<string, number> {
  const { input, output } = sumUsage(served);
  const usd = served.reduce((sum, usage) => sum + (model?.price?.(usage.model, usage) ?? 0), 0);
  return { turns: served.length, tokens: input + output, ...(model?.price && { usd }), ...metrics };
}

// The path of a Unix socket can have about 100 bytes.
const LONGEST_BASE = 70;

function scratchFolder(): string {
  const base = realpathSync(tmpdir());
  return mkdtempSync(join(Buffer.byteLength(base) > LONGEST_BASE ? '/tmp' : base, 'pan-trial-'));
}
