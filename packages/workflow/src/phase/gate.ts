import { readLedger } from '@pan/findings';
import {
  coversPath,
  defaultGates,
  type Gate,
  type JudgeOptions,
  judge,
  notApplicable,
  type Outcome,
  type Reason,
  type Report,
} from '@pan/gates';
import { attempt, type Config, defaultConfig } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { findFooting, type PhaseBasis } from '../basis/basis.ts';
import type { Project } from '../open.ts';
import { configOf, policyOf } from '../policy.ts';
import { isApproved } from './approve.ts';
import type { PhaseContext } from './context.ts';
import { judgeFreshness } from './freshness.ts';
import { planIntents } from './intent.ts';
import { judgeLoosening } from './loosening.ts';
import { changedSinceChecked, judgePlanSet, staleCheck } from './plan-set.ts';
import { judgeSummaries } from './summaries.ts';
import { judgeVerification } from './verification.ts';

export interface GateOptions extends Pick<JudgeOptions, 'accept' | 'only' | 'signal' | 'onEvent'> {
  /** A basis that the caller has held since before the work, out of any agent's reach. */
  basis?: PhaseBasis;
}

export interface PhaseReport extends Report {
  phase: string;
  /** The verifier's word, lowered by what code measured. Nothing raises it. */
  verdict: 'passed' | 'human_needed' | 'gaps_found';
}

/** Decides whether a phase is done. It writes nothing. */
export function gatePhase(project: Project, name: string, options: GateOptions = {}): Promise<PhaseReport> {
  return Workbench.use(project.repo, (bench) => judgePhase(project, bench, name, options));
}

export async function judgePhase(
  project: Project,
  bench: Workbench,
  name: string,
  { basis, ...options }: GateOptions,
): Promise<PhaseReport> {
  const { planning } = project;
  const { accept = [] } = options;
  const phase = planning.phase(name);
  const [footing, ledger] = await Promise.all([
    findFooting(project, bench, phase, basis),
    readLedger(planning.dir),
    bench.snapshot(),
  ]);
  const context: PhaseContext = { project, bench, phase, footing, ledger };

  const now = attempt(planning.file('config') ?? planning.folder, () => planning.config());
  const before = settledConfig(context, now.value);
  const isNewConfigAccepted = accept.some((selector) => coversPath(selector, project.inRepo(now.file)));
  const config = (isNewConfigAccepted && now.value) || before;
  const [plans, approved] = await Promise.all([planIntents(context, accept), isApproved(context)]);
  const isRequired = config.workflow.verifier;

  const gates: Gate[] = [
    { name: 'plans', run: () => judgePlans(context) },
    { name: 'summaries', run: () => judgeSummaries(context) },
    { name: 'verification', run: () => judgeVerification(context, { isRequired, isApproved: approved }) },
    {
      name: 'freshness',
      run: () => (isRequired ? judgeFreshness(context) : notApplicable('No verification is needed.')),
    },
    { name: 'policy', run: (gateContext) => judgeLoosening(context, gateContext, before, now) },
    ...defaultGates(),
  ];
  const report = await judge(bench, footing.base, {
    ...options,
    gates,
    intent: { plans, untestedApproved: approved },
    include: project.isCode,
    policy: policyOf(config),
    newPolicy: policyOf(now.value ?? config),
  });
  const verdict = report.ok
    ? 'passed'
    : report.reasons.every(({ code }) => code === 'approval_missing')
      ? 'human_needed'
      : 'gaps_found';
  return { ...report, phase: phase.number, verdict };
}

/** The configuration at the base. A project whose planning folder arrives with the phase chooses its verifier then. */
function settledConfig({ project, footing }: PhaseContext, now: Config | undefined): Config {
  const config = attempt('config', () => configOf(footing.basis.config)).value ?? defaultConfig();
  const isAdopting =
    !footing.basis.config && !footing.base.tree.paths.some((path) => path.startsWith(`${project.planningPath}/`));
  const isHeld = Object.keys(footing.basis.plans).length > 0;
  return isAdopting && !isHeld && now
    ? { ...config, workflow: { ...config.workflow, verifier: now.workflow.verifier } }
    : config;
}

function judgePlans({ project, phase, ledger }: PhaseContext): Outcome {
  const { fact, reasons, warnings } = judgePlanSet(project.planning, phase);
  const inRepo = (reason: Reason): Reason => ({ ...reason, file: reason.file && project.inRepo(reason.file) });
  const found = { reasons: reasons.map(inRepo), warnings: warnings.map(inRepo) };
  const changed = changedSinceChecked(project.planning, phase, ledger);
  if (reasons.length > 0 || changed?.length === 0) return { fact, ...found };
  // The gate has just run the checks itself, so plans that nobody checked before only warn.
  if (!changed) return { fact, warnings: [...found.warnings, staleCheck(phase, changed)] };
  const stale = staleCheck(phase, changed);
  return { fact: { status: 'failed', evidence: stale.message }, ...found, reasons: [stale] };
}
