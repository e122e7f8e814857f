import { posix } from 'node:path';
import { isRepositoryRoot } from '@pan/store';
import { today } from '../edits/change.ts';
import { slugify } from '../names.ts';
import { nextQuickTask } from '../quick.ts';
import { Disk } from '../tree/disk.ts';
import { upToGitRoot } from '../tree/locate.ts';
import { manifestsIn } from '../tree/manifests.ts';
import type { Planning } from '../tree/planning.ts';
import { builtPlans, livePlans } from '../tree/progress.ts';

/** Keys as pan-wizard's and GSD's prompts know them. */
export type Facts = Record<string, unknown>;

const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|swift|cs|c|cpp|php)$/;

export function projectFacts(planning: Planning): Facts {
  const { version = 'v1.0', name } = planning.roadmap()?.milestone ?? {};
  const files = (['project', 'roadmap', 'requirements', 'state', 'config'] as const).flatMap((kind) => [
    [`${kind}_exists`, planning.file(kind) !== undefined],
    [`${kind}_path`, planning.pathFor(kind)],
  ]);
  return {
    planning_root: planning.folder,
    planning_exists: true,
    ...Object.fromEntries(files),
    commit_docs: planning.config().commit_docs,
    milestone_version: version,
    milestone_name: name || 'milestone',
    milestone_slug: slugify(name || 'milestone'),
  };
}

export function progressFacts(planning: Planning): Facts {
  const phases = planning.phases().map((phase) => ({
    number: phase.number,
    name: phase.name,
    directory: phase.directory ?? null,
    status: phase.ticked ? 'complete' : livePlans(phase).length > 0 ? 'in_progress' : 'pending',
    plan_count: livePlans(phase).length,
    summary_count: builtPlans(phase).length,
    has_research: phase.notes.research !== undefined,
  }));
  const having = (status: string): typeof phases => phases.filter((phase) => phase.status === status);
  return {
    ...projectFacts(planning),
    phases,
    phase_count: phases.length,
    completed_count: having('complete').length,
    in_progress_count: having('in_progress').length,
    current_phase: having('in_progress')[0] ?? null,
    next_phase: having('pending')[0] ?? null,
    paused_at: planning.state()?.pausedAt ?? null,
    has_work_in_progress: having('in_progress').length > 0,
  };
}

export function quickFacts(planning: Planning, description: string): Facts {
  const { number, directory } = nextQuickTask(planning, description);
  return {
    ...projectFacts(planning),
    next_num: Number(number),
    slug: posix.basename(directory).slice(number.length + 1),
    description,
    date: today(),
    timestamp: new Date().toISOString(),
    quick_dir: posix.dirname(directory),
    task_dir: directory,
  };
}

/** What is there before a project is planned, when there may be no planning folder. */
export function codebaseFacts(cwd: string, planning: Planning | undefined): Facts {
  const disk = planning?.disk ?? new Disk(cwd);
  const hasManifest = manifestsIn(disk).length > 0;
  const hasCode = holdsSource(disk, '.', 3);
  const hasMap = planning !== undefined && disk.list(`${planning.folder}/codebase`).files.length > 0;
  return {
    ...(planning
      ? projectFacts(planning)
      : {
          planning_root: '.planning',
          planning_exists: false,
          project_exists: false,
          project_path: '.planning/project.md',
          commit_docs: true,
        }),
    has_codebase_map: hasMap,
    has_existing_code: hasCode,
    has_package_file: hasManifest,
    is_brownfield: hasCode || hasManifest,
    needs_codebase_map: (hasCode || hasManifest) && !hasMap,
    has_git: [...upToGitRoot(disk.root)].some(isRepositoryRoot),
  };
}

function holdsSource(disk: Disk, folder: string, depth: number): boolean {
  const { files, folders } = disk.list(folder);
  if (files.some((name) => SOURCE.test(name))) return true;
  return (
    depth > 0 &&
    folders.some((name) => !/^\.|^node_modules$/.test(name) && holdsSource(disk, `${folder}/${name}`, depth - 1))
  );
}
