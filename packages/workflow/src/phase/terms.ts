import { readLedger } from '@pan/findings';
import { coversPath, type JudgeOptions } from '@pan/gates';
import type { MutationRun } from '@pan/gates/mutation';
import { attempt, type Config, type Read } from '@pan/planning';
import type { Workbench } from '@pan/repo';
import { findFooting, type PhaseBasis } from '../basis/basis.ts';
import type { Project } from '../open.ts';
import { configOf, policyOf } from '../policy.ts';
import { workIn } from '../work.ts';
import { isApproved } from './approve.ts';
import type { PhaseContext } from './context.ts';
import { planIntents } from './intent.ts';
import { quickTasksWithin } from './quick-tasks.ts';

export interface PhaseOptions extends Pick<JudgeOptions, 'accept' | 'only' | 'signal' | 'onEvent'> {
  /** A basis that the caller has held since before the work, out of any agent's reach. */
  basis?: PhaseBasis;
  /** Receives what the mutation gate found, for a caller that records it. */
  onMutants?: (run: MutationRun) => void;
  /** For a caller that wants only the verdict, which mutants that merely warn cannot change. */
  mutants?: 'if-gating';
  /** Uncommitted files that the caller knows to be as they were before the work, and so no part of it. */
  leaveOut?: ReadonlySet<string>;
  /** Leave a note of the verdict in the user's cache, so that the next step follows from it. */
  tellRouter?: boolean;
}

/** The terms on which a phase is judged. */
export interface Terms {
  context: PhaseContext;
  /** The configuration at the base and now, and the one of the two that applies. */
  config: { before: Config; now: Read<Config>; applied: Config };
  isApproved: boolean;
  judging: JudgeOptions;
  triesMutants: boolean;
  onMutants?: PhaseOptions['onMutants'];
}

export async function readTerms(
  project: Project,
  bench: Workbench,
  name: string,
  { basis, leaveOut, onMutants, mutants, ...options }: Omit<PhaseOptions, 'tellRouter'>,
): Promise<Terms> {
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
  const applied = (isNewConfigAccepted && now.value) || before;
  const isWork = await workIn(project, bench, footing.base.tree);
  const judging = {
    ...options,
    include: (path: string) => isWork(path) && !leaveOut?.has(path),
    policy: policyOf(project, applied),
    newPolicy: policyOf(project, now.value ?? applied),
  };
  const [plans, approved] = await Promise.all([planIntents(context, judging), isApproved(context)]);
  const intent = { plans: [...plans, ...(await quickTasksWithin(context, judging))], untestedApproved: approved };
  return {
    context,
    config: { before, now, applied },
    isApproved: approved,
    judging: { ...judging, intent },
    triesMutants: mutants ? applied.workflow.mutation_gate === 'gate' : applied.workflow.mutation_gate !== 'off',
    onMutants,
  };
}

/** The configuration at the base. A project whose planning folder arrives with the phase chooses its verifier then. */
function settledConfig({ project, footing: { basis, base } }: PhaseContext, now: Config | undefined): Config {
  const config = configOf(basis.config);
  const hadPlanning =
    basis.config ||
    Object.keys(basis.plans).length > 0 ||
    base.tree.paths.some((path) => path.startsWith(`${project.planningPath}/`));
  return hadPlanning || !now
    ? config
    : { ...config, workflow: { ...config.workflow, verifier: now.workflow.verifier } };
}
