import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { coversPath } from '@pan/gates';
import { type Phase, planWaves } from '@pan/planning';
import { roleOf } from '@pan/runners';
import { ceremonyOf, livePlansOf, type Project, readStanding } from '@pan/workflow';
import { estimateCost } from '@pan/workflow/cost';
import type { PhaseWork } from './next.ts';
import type { Pending } from './schedule.ts';

const USUAL_WIDTH = 4;
// Packages that a plan installs in a worktree would go when the worktree does.
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|requirements[\w.-]*\.txt|Cargo\.toml|go\.mod)$/;

export interface PhaseOptions {
  /** The last phase to do. */
  until?: string | undefined;
  /** How many plans may be built at once. By default, what the configuration says, or four. */
  parallel?: number | undefined;
  /** Push the branch, and complete a phase only once the checks of its pull request pass. */
  ci?: boolean | undefined;
  /** How often the gate, or CI, may refuse one phase before the loop stops. By default, three times. */
  maxRounds?: number | undefined;
}

interface Setting {
  branch: string;
  foreign: ReadonlySet<string>;
  allowsWorktrees: boolean;
}

export async function observePhases(project: Project, options: PhaseOptions, setting: Setting): Promise<PhaseWork> {
  const { planning } = project;
  const standing = await readStanding(planning);
  const phase = standing.open && planning.phase(standing.open.number);
  const blocked = phase?.plans.find(({ summary }) => summary?.value?.blockedBySpecConflict);
  return {
    standing,
    conflict: blocked?.summary && { plan: blocked.id, summary: blocked.summary.file },
    reached: options.until && reached(project, options.until),
    pending: phase ? pendingPlans(project, phase, setting.foreign) : [],
    lean: phase ? ceremonyOf(planning, phase).lean : false,
    width: setting.allowsWorktrees ? widthOf(project, options) : 1,
    branch: setting.branch,
    ci: options.ci ?? false,
    max_rounds: options.maxRounds,
  };
}

export async function forecastOfPhase({ planning }: Project): Promise<number | undefined> {
  const { per_phase } = await estimateCost(planning);
  return per_phase.ok ? per_phase.p90 : undefined;
}

function reached({ planning }: Project, until: string): string | undefined {
  const { id, number } = planning.listing(until);
  const phases = planning.phases();
  return phases.slice(0, phases.findIndex((phase) => phase.id === id) + 1).every(({ ticked }) => ticked)
    ? number
    : undefined;
}

export function pendingPlans(project: Project, phase: Phase, foreign: ReadonlySet<string>): Pending[] {
  const built = new Set(phase.plans.flatMap(({ plan, summary }) => (summary ? [plan.value] : [])));
  const waves = [...planWaves(phase.id, livePlansOf(phase))];
  // Plans that close gaps count their waves from 1 again.
  const lastWave = Math.max(0, ...waves.map(([, wave]) => wave)) + 1;
  const needsHome = (file: string): boolean =>
    MANIFEST.test(file) ||
    roleOf(file) === 'lockfile' ||
    [...foreign].some((own) => coversPath(project.inRepo(file), own));
  return waves
    .filter(([plan]) => !built.has(plan))
    .map(([{ id, filesModified, filesDeleted, gapClosure, autonomous }, wave]): Pending => {
      const files = [...filesModified, ...filesDeleted];
      return {
        id,
        wave: gapClosure ? lastWave + wave : wave,
        files,
        ...(files.some(needsHome) && { alone: true }),
        ...(!autonomous && { hasCheckpoint: true }),
      };
    })
    .sort((a, b) => a.wave - b.wave);
}

export function widthOf({ repo, planning, planningPath }: Project, { parallel }: PhaseOptions): number {
  // A worktree has neither the submodules nor a planning folder that lies outside the repository.
  if (planningPath.startsWith('../') || existsSync(join(repo.root, '.gitmodules'))) return 1;
  const { parallelization, raw } = planning.config();
  const configured = Math.floor(Number(Object(raw.parallelization).max_concurrent_agents));
  return parallel ?? (parallelization ? (configured > 0 ? configured : USUAL_WIDTH) : 1);
}
