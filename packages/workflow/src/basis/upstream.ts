import { type Base, coversPath } from '@pan/gates';
import { type PhaseListing, parsePlan } from '@pan/planning';
import type { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import type { PhaseFileEvent } from './history.ts';

export interface BaseWithUpstream extends Base {
  /** The commit of the default branch whose work the tree includes, if the base lacked it. */
  upstream?: string;
}

/** What came from the default branch since the base is not the phase's work, so it joins the base. */
export async function withUpstream(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  commit: string | undefined,
  events: readonly PhaseFileEvent[],
): Promise<BaseWithUpstream> {
  const { repo, planning } = project;
  const [tree, branch, trunk] = await Promise.all([bench.tree(commit), repo.currentBranch(), repo.defaultBranch()]);
  const plain = { commit, tree };
  if (!commit || !trunk || trunk.name === branch) return plain;
  const upstream = await repo.mergeBase('HEAD', ...trunk.refs);
  if (!upstream || (await repo.isAncestor(upstream, commit))) return plain;

  const [all, own] = await Promise.all([repo.log({ after: [commit] }), repo.log({ after: [commit, upstream] })]);
  const ownIds = new Set(own.map(({ id }) => id));
  const theirs = all.filter(({ id }) => !ownIds.has(id));
  const theirIds = new Set(theirs.map(({ id }) => id));
  // The phase may itself have been built on the default branch, before this one was cut from it.
  const wasMergedIn = own.some(({ parents }) => parents.slice(1).includes(upstream));
  const listed = phase.planFiles.flatMap(({ file }) => planning.read(file, parsePlan).value?.filesModified ?? []);
  const isListed = (path: string): boolean => listed.some((pattern) => coversPath(project.inRepo(pattern), path));
  const holdsOwnWork =
    events.some((event) => event.name.kind === 'summary' && theirIds.has(event.commit.id)) ||
    (!wasMergedIn && theirs.some(({ files }) => files.some(({ path }) => isListed(path))));
  const merged = holdsOwnWork ? undefined : await bench.merge(commit, upstream);
  return merged ? { commit, tree: merged, upstream } : plain;
}
