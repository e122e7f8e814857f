import { fingerprint } from '@pan/fixtures';
import { Repo, Workbench } from '@pan/repo';
import { expect } from 'vitest';
import { openBase, withLab } from '../../src/index.ts';
import { mutate } from '../../src/mutation/index.ts';

/** Mutates what is not committed, and checks that this leaves every file as it was. */
export async function mutated(project, { policy, signal, onEvent, ...options } = {}) {
  const before = fingerprint(project.root);
  const rewrites = [];
  const listen = (event) => {
    if (event.type === 'run-started' && event.purpose.startsWith('a mutant')) rewrites.push(event);
    onEvent?.(event);
  };
  const run = await Workbench.use(await Repo.open(project.root), async (bench) =>
    withLab(bench, await openBase(bench), { policy, signal, onEvent: listen }, (context) =>
      mutate(context, { budgetMs: Infinity, graceMs: 30_000, ...options }),
    ),
  ).finally(() => expect(fingerprint(project.root)).toBe(before));
  const label = ({ original, replacement }) => `${original} → ${replacement}`;
  const having = (...statuses) => run.mutants.filter(({ status }) => statuses.includes(status)).map(label);
  return {
    ...run,
    run,
    having,
    rewrites: rewrites.length,
    statuses: Object.fromEntries(run.mutants.map((one) => [label(one), one.status])),
  };
}
