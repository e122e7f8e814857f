import { statSync } from 'node:fs';
import type { LaunchRequest } from '@pan/adapters';
import { type Launcher, runSession } from '@pan/adapters/session';
import { type CheckEvent, formatReasons, type Reason } from '@pan/gates';
import { PanError } from '@pan/store';
import {
  completePhase,
  holdBasis,
  judgePlanSet,
  type PhaseBasis,
  type PhaseReport,
  type Project,
  readStanding,
  recordVerification,
  settleBasis,
  verifyPlanSet,
} from '@pan/workflow';
import { readBooks, restoreBooks } from './books.ts';
import { Branch } from './branch.ts';
import { decide } from './decide.ts';
import { type AgentStep, type StopReason, spentOn, type Unit } from './units.ts';

const COMMANDS = { plan: 'plan-phase', execute: 'exec-phase', verify: 'verify-phase' };
const DEFAULT_MAX_USD = 50;
const DEFAULT_UNIT_TIMEOUT_MS = 3_600_000;

export type LoopEvent =
  | { type: 'unit-started'; phase: string; step: Unit['step']; attempt: number }
  | { type: 'unit-finished'; unit: Unit; report?: PhaseReport }
  | CheckEvent;

export interface AutodevOptions {
  host: Launcher;
  maxUsd?: number | undefined;
  unitTimeoutMs?: number | undefined;
  /** The host's environment. By default, this process's. */
  env?: LaunchRequest['env'];
  signal?: AbortSignal;
  onEvent?: (event: LoopEvent) => void;
}

export interface AutodevResult {
  stop_reason: StopReason;
  message: string;
  branch: string;
  cost_usd: number;
  units: Unit[];
}

/** Takes the open phases from plan to complete on a branch, until they are done or something stops it. */
export async function runAutodev(project: Project, options: AutodevOptions): Promise<AutodevResult> {
  const run = new Run(project, await Branch.enter(project), options);
  const ended = (stop_reason: StopReason, message: string): AutodevResult => ({
    stop_reason,
    message,
    branch: run.branch.name,
    cost_usd: spentOn(run.units),
    units: run.units,
  });
  try {
    for (;;) {
      const decision = decide(await readStanding(project.planning), run.units, run.maxUsd);
      if (decision.do === 'stop') return ended(decision.reason, decision.message);
      if (decision.do === 'gate') await run.gate(decision.phase);
      else await run.session(decision.do, decision.phase, decision.refusal);
    }
  } catch (error) {
    if (options.signal?.aborted) return ended('aborted', 'Interrupted. The same command goes on from here.');
    throw error;
  }
}

class Run {
  readonly units: Unit[] = [];
  readonly maxUsd: number;
  /** Kept in this process, where no agent can reach it. */
  #held: { phase: string; basis: PhaseBasis; isSettled: boolean } | undefined;

  constructor(
    readonly project: Project,
    readonly branch: Branch,
    readonly options: AutodevOptions,
  ) {
    this.maxUsd = options.maxUsd ?? DEFAULT_MAX_USD;
  }

  async session(step: AgentStep, phase: string, refusal: Reason[] | undefined): Promise<void> {
    const { project, options } = this;
    const { planning } = project;
    const started = this.#start(phase, step);
    await this.#basis(phase, step !== 'plan');
    const reasons =
      step === 'plan' && planning.listing(phase).planFiles.length > 0
        ? judgePlanSet(planning, planning.phase(phase)).reasons
        : refusal;
    const books = readBooks(planning);
    const reportBefore = this.#reportStamp(phase);

    const session = runSession(options.host, {
      command: COMMANDS[step],
      args: [phase, '--unattended'],
      root: planning.root,
      notes: reasons && `The gate refused phase ${phase}.\n\n${formatReasons(reasons)}`,
      maxUsd: this.maxUsd - spentOn(this.units),
      timeoutMs: options.unitTimeoutMs ?? DEFAULT_UNIT_TIMEOUT_MS,
      env: options.env ?? process.env,
      signal: options.signal,
    });
    // Even after an interruption, the work is kept and the agent's own ticks are not.
    await session.catch(() => {});
    await restoreBooks(planning, books);
    if (step === 'verify' && this.#reportStamp(phase) !== reportBefore) await this.#recordVerification(phase);
    if (step === 'plan') await verifyPlanSet(planning, phase);
    const commit = await this.#commit(
      phase,
      `${step === 'execute' ? 'feat' : 'docs'}(${phase}): ${step} phase ${phase}, attempt ${started.attempt}`,
    );
    const { ok, text, error, timedOut, costUsd, tokens } = await session;
    const outcome = timedOut ? { timed_out: true as const } : { said: ok ? text : error, cost_usd: costUsd, tokens };
    this.#finish({ ...started, ok, ...outcome, commit });
  }

  async gate(phase: string): Promise<void> {
    const { signal, onEvent } = this.options;
    const started = this.#start(phase, 'gate');
    const basis = await this.#basis(phase, true);
    await verifyPlanSet(this.project.planning, phase);
    const report = await completePhase(this.project, phase, { basis, signal, onEvent });
    const commit = await this.#commit(
      phase,
      `docs(${phase}): ${report.completed ? 'complete' : 'check the plans of'} phase ${phase}`,
    );
    this.#finish(
      { ...started, ok: report.completed, ...(!report.completed && { reasons: report.reasons }), commit },
      report,
    );
  }

  /** Base and configuration are taken before the first agent starts, and the plans before the first builder does. */
  async #basis(phase: string, withPlans: boolean): Promise<PhaseBasis> {
    if (this.#held?.phase !== phase)
      this.#held = { phase, basis: await holdBasis(this.project, phase), isSettled: false };
    if (withPlans && !this.#held.isSettled)
      this.#held = { phase, basis: await settleBasis(this.project, phase, this.#held.basis), isSettled: true };
    return this.#held.basis;
  }

  #reportStamp(phase: string): string | undefined {
    const { planning } = this.project;
    const file = planning.listing(phase).verificationFile;
    return file && `${file} ${statSync(planning.disk.path(file)).mtimeMs}`;
  }

  /** A report that cannot be recorded is for the gate to refuse. */
  async #recordVerification(phase: string): Promise<void> {
    await recordVerification(this.project, phase).catch((error) => {
      if (!(error instanceof PanError)) throw error;
    });
  }

  #commit(phase: string, message: string): Promise<string | null> {
    const planned = this.project.planning.phase(phase).plans.flatMap(({ plan }) => plan.value?.filesModified ?? []);
    return this.branch.commit(
      message,
      planned.map((path) => this.project.inRepo(path)),
    );
  }

  #start(phase: string, step: Unit['step']): Pick<Unit, 'phase' | 'step' | 'attempt'> {
    const attempt = this.units.filter((unit) => unit.phase === phase && unit.step === step).length + 1;
    this.options.onEvent?.({ type: 'unit-started', phase, step, attempt });
    return { phase, step, attempt };
  }

  #finish(unit: Unit, report?: PhaseReport): void {
    this.units.push(unit);
    this.options.onEvent?.({ type: 'unit-finished', unit, report });
  }
}
