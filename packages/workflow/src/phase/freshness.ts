import { statSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, eventsOf, type PlanDigests } from '@pan/findings';
import { notApplicable, type Outcome, outcomeOf } from '@pan/gates';
import { count, shellWord } from '@pan/page/words';
import type { PhaseContext } from './context.ts';
import { codeChangedSince, ledgerKey, plansChangedSince } from './marks.ts';

/** The verification describes the code and the plans as they are now. */
export async function judgeFreshness(context: PhaseContext): Promise<Outcome> {
  const { project, phase } = context;
  if (phase.verificationFile === undefined) return notApplicable('There is no verification.');
  const { changed, since } = await changedSinceVerified(context, phase.verificationFile);
  const what = changed ? count(changed.length, 'file') : 'The code';
  const stale = {
    code: 'verification_stale',
    message: `${what} changed after the phase was verified (${since}).`,
    detail: changed?.join('\n'),
    fix: `Verify it again. The verifier ends with \`pan findings record ${shellWord(phase.verificationFile)} --phase ${phase.number}\`.`,
    file: project.inRepo(phase.verificationFile),
  };
  const evidence = { passed: `Nothing changed after ${since}.`, failed: `${what} changed after ${since}.` };
  return outcomeOf(evidence, { reasons: changed?.length === 0 ? [] : [stale] });
}

async function changedSinceVerified(
  context: PhaseContext,
  file: string,
): Promise<{ changed: string[] | undefined; since: string }> {
  const { project, bench, phase, ledger, footing } = context;
  const withPlans = (code: string[] | undefined, plans: PlanDigests): string[] | undefined =>
    code && [...code, ...plansChangedSince(project.planning, phase, plans)];

  // Any record of the phase counts, so that saving the report under a new name does not shed it.
  const record = eventsOf(ledger, 'verification', ledgerKey(phase)).at(-1);
  if (record)
    return {
      changed: withPlans(await codeChangedSince(project, bench, record.tree), record.plans),
      since: "the verification's record",
    };

  const commit = footing.events.findLast(({ path }) => path === project.inRepo(file));
  if (commit && commit.status !== 'deleted') {
    const { id } = commit.commit;
    const changed = withPlans(await codeChangedSince(project, bench, { commit: id }), await plansAt(context, id));
    return { changed, since: `the verification's commit, ${id.slice(0, 7)}` };
  }

  // Neither git nor the ledger has seen the report, which leaves the clock.
  const modified = (path: string): number =>
    statSync(join(project.repo.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const written = modified(project.inRepo(file));
  const work = (await codeChangedSince(project, bench, { commit: footing.basis.commit })) ?? [];
  const paths = [...work, ...phase.planFiles.map((plan) => project.inRepo(plan.file))];
  return { changed: paths.filter((path) => modified(path) > written), since: 'the verification was written' };
}

async function plansAt({ bench, footing }: PhaseContext, commit: string): Promise<PlanDigests> {
  const tree = await bench.tree(commit);
  const plans = footing.events.flatMap(({ name, path }) =>
    name.kind === 'plan' && tree.has(path) ? [{ id: name.planId, path }] : [],
  );
  return Object.fromEntries(
    await Promise.all(plans.map(async ({ id, path }) => [id, digestOf((await tree.read(path)) ?? '')])),
  );
}
