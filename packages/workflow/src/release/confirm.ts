import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { appendToLedger, LEDGER_FILES, type LedgerEntry } from '@pan/findings';
import { advanceBranch, createTag, deleteTag, subjectOf, treeWith, withCheckout, writeCommit } from '@pan/repo';
import type { Project, Where } from '../open.ts';
import { beginProject } from '../open.ts';
import { refuseObstacles } from './obstacles.ts';
import { Refusal, type Refused, unlessRefused } from './refusal.ts';
import { type Request, Requests, summaryOf } from './request.ts';
import { resultOf } from './result.ts';

import { judgeResult, type Verdict, type VerdictOptions } from './verdict.ts';

export interface Confirmed {
  action: Request['action'];
  summary: string;
  target: string;
  /** Where the target is now. */
  commit: string;
  tag?: string;
}

export type Confirmation = Refused | (Verdict & { confirmed?: Confirmed });

/** Carries out a request for the person who has its code, if the gate still passes it. Nothing is pushed. */
export async function confirmRequest(code: string, options: Where & VerdictOptions): Promise<Confirmation> {
  const { accept = [], signal, onEvent } = options;
  const project = await beginProject(options);
  const requests = new Requests(project.repo);
  const by = await project.committer();
  return unlessRefused(async () => {
    const request = await requests.find(code);
    await refuseObstacles(project, request);
    const result = await resultOf(project, request);
    const verdict = await judgeResult(project, request, result, { accept, signal, onEvent });
    if (!verdict.ok) return verdict;
    const { action, target } = request;
    const summary = summaryOf(request);
    const commit = await requests.spend(request.code, async () => {
      // The tests took time.
      await refuseObstacles(project, request);
      signal?.throwIfAborted();
      const { phases } = verdict;
      const entry: Entry = { type: 'confirmation', phase: '', action, summary, by, phases, accept: [...accept] };
      return carryOut(project, request, result, entry);
    });
    const tag = action === 'tag' ? request.tag : undefined;
    return { ...verdict, confirmed: { action, summary, target, commit, tag } };
  });
}

const IN_THE_WAY = /would be (?:overwritten|removed)|would lose untracked/;

type Entry = Extract<LedgerEntry, { type: 'confirmation' }>;

async function carryOut(project: Project, request: Request, result: string, entry: Entry): Promise<string> {
  const { repo, planning } = project;
  const { target, target_commit } = request;
  const recorded = await treeWithRecord(project, result, entry);
  const message = [await titleOf(project, request), `${entry.summary}.`, `Confirmed-by: ${entry.by}`].join('\n\n');
  const parents = [target_commit, ...(request.action === 'merge' && !request.squash ? [request.commit] : [])];
  const isInPlace = request.action === 'tag' && recorded === undefined;
  const commit = isInPlace ? target_commit : await writeCommit(repo, { tree: recorded ?? result, parents, message });
  // The tag goes first, since it alone can be taken back.
  if (request.action === 'tag') await createTag(repo, request.tag, commit, message);
  await advanceBranch(repo, target, target_commit, commit).catch(async (error) => {
    if (request.action === 'tag') await deleteTag(repo, request.tag);
    if (!IN_THE_WAY.test(error.message)) throw error;
    throw new Refusal('dirty_tree', error.message, 'Move what is in the way, and confirm again.');
  });
  if (recorded === undefined && existsSync(planning.dir)) await appendToLedger(planning.dir, [entry]);
  return commit;
}

/** The ledger's line goes into the same commit, where git keeps the planning folder. */
async function treeWithRecord(project: Project, result: string, entry: Entry): Promise<string | undefined> {
  const { repo, planningPath } = project;
  if (!project.commitsDocs) return undefined;
  return withCheckout(repo, result, async (checkout) => {
    const dir = join(checkout.root, planningPath);
    if (!existsSync(dir)) return undefined;
    await appendToLedger(dir, [entry]);
    return treeWith(
      checkout,
      LEDGER_FILES.map((name) => `${planningPath}/${name}`),
    );
  });
}

async function titleOf({ repo }: Project, request: Request): Promise<string> {
  if (request.action === 'merge') return `Merge branch '${request.branch}'`;
  if (request.action === 'tag') return `Release ${request.tag}`;
  const isOneCommit = (await repo.resolve(`${request.after}^`)) === request.before;
  return isOneCommit ? `Revert "${await subjectOf(repo, request.after)}"` : `Revert to ${request.before.slice(0, 7)}`;
}
