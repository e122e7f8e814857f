import { readLedger } from '@pan/findings';
import { coversPath, type JudgeOptions, judge, type Reason } from '@pan/gates';
import type { Phase } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { currentConfig, type Footing, findFooting, type PhaseBasis, readPin } from '../basis/basis.ts';
import { settleBasis } from '../basis/hold.ts';
import type { Project } from '../open.ts';
import { configOf, policyOf } from '../policy.ts';
import { workIn } from '../work.ts';
import { codeChangedSince } from './marks.ts';
import { changedSinceChecked, judgePlanSet, staleCheck } from './plan-set.ts';

export interface Start {
  ok: boolean;
  phase: string;
  /** The commit that the phase will be judged against. */
  base: string | null;
  /** Files that the plans mean to touch or link to, and that changed after they were written. */
  drifted: string[];
  reasons: Reason[];
  warnings: Reason[];
}

type StartOptions = Pick<JudgeOptions, 'signal' | 'onEvent'>;

/** Pins the base, plans and configuration that the phase will be judged by. Starting again never moves the base. */
export async function startPhase(project: Project, name: string, options: StartOptions = {}): Promise<Start> {
  const { planning } = project;
  const phase = planning.phase(name);
  const { reasons } = judgePlanSet(planning, phase);
  const changed = changedSinceChecked(planning, phase, await readLedger(planning.dir));
  if (reasons.length === 0 && changed?.length !== 0) reasons.push(staleCheck(phase, changed));
  if (reasons.length > 0) return { ok: false, phase: phase.number, base: null, drifted: [], reasons, warnings: [] };

  return Workbench.use(project.repo, async (bench) => {
    const footing = await findFooting(project, bench, phase);
    const hasBegun = (await readPin(project, phase)) !== undefined || phase.plans.some(({ summary }) => summary);
    const { basis, warnings = [] } = hasBegun
      ? { basis: footing.basis }
      : await advance(project, bench, footing, options);
    await settleBasis(project, name, basis);
    return {
      ok: true,
      phase: phase.number,
      base: basis.commit,
      drifted: await drifted(project, bench, phase, basis, footing),
      reasons,
      warnings,
    };
  });
}

/** Commits made between planning and starting are not the phase's work, provided that they pass `pan check`. */
async function advance(
  project: Project,
  bench: Workbench,
  { basis, base }: Footing,
  options: StartOptions,
): Promise<{ basis: PhaseBasis; warnings?: Reason[] }> {
  const [head, edited] = await Promise.all([
    project.repo.resolve('HEAD'),
    project.repo.uncommitted({ untracked: false }),
  ]);
  const moved = { commit: head ?? null, config: currentConfig(project), plans: {} };
  if ((await bench.tree(head)).digest(project.isCode) === base.tree.digest(project.isCode))
    return { basis: { ...basis, commit: moved.commit, config: moved.config } };

  const stays = (why: string, detail?: string): { basis: PhaseBasis; warnings: Reason[] } => ({
    basis,
    warnings: [
      {
        code: 'base_not_moved',
        message: `Code changed after the phase was planned, and ${why}. It counts as the phase's work.`,
        fix: 'The gate will judge it with the rest.',
        detail,
      },
    ],
  });
  if (edited.some(project.isCode)) return stays('some of it is not committed');
  const policies = {
    policy: policyOf(project, configOf(basis.config)),
    newPolicy: policyOf(project, project.planning.config()),
  };
  const report = await judge(bench, base, {
    ...options,
    ...policies,
    include: await workIn(project, bench, base.tree),
  });
  return report.ok
    ? { basis: moved }
    : stays(
        'it does not pass `pan check`',
        report.reasons.map(({ code, message }) => `${code}: ${message}`).join('\n'),
      );
}

async function drifted(
  project: Project,
  bench: Workbench,
  phase: Phase,
  basis: PhaseBasis,
  footing: Footing,
): Promise<string[]> {
  const perPlan = phase.plans.map(async ({ plan: { value: plan } }) => {
    if (!plan) return [];
    const commit =
      (plan.plannedCommit && (await project.repo.resolve(plan.plannedCommit))) ||
      (footing.basis.commit ?? basis.commit);
    const relied = [...plan.filesModified, ...plan.keyLinks.flatMap(({ from, to }) => [from, to])].map((path) =>
      project.inRepo(path),
    );
    return ((await codeChangedSince(project, bench, { commit })) ?? []).filter((path) =>
      relied.some((pattern) => coversPath(pattern, path)),
    );
  });
  return [...new Set((await Promise.all(perPlan)).flat())];
}
