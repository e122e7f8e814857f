import { posix } from 'node:path';
import { type Claim, codeIn, examine, findingsIn, type Resolution, readLedger, recordFindings } from '@pan/findings';
import type { MutationRun } from '@pan/gates/mutation';
import type { Project } from '../open.ts';
import { MUTATOR } from './gate.ts';

/** Opens a `test_gap` for each survivor, and closes those whose mutant was noticed in this run or is gone. */
export async function recordSurvivors(
  project: Project,
  phase: string,
  run: MutationRun | undefined,
): Promise<{ opened: string[]; fixed: string[] }> {
  if (!run) return { opened: [], fixed: [] };
  const { describeMutant, isDetected, mutantsOf } = await import('@pan/gates/mutation');
  const { planning } = project;
  const known = findingsIn(await readLedger(planning.dir)).filter(({ agents }) => agents.includes(MUTATOR));
  const standing = new Set(known.filter(({ status }) => status !== 'fixed').map(({ key }) => key));

  const claims = run.mutants
    .filter(({ id, status }) => status === 'survived' && !standing.has(id))
    .map(
      (mutant): Claim => ({
        class: 'test_gap',
        severity: 'medium',
        file: posix.relative(`/${project.inRepo('.')}`, `/${mutant.file}`),
        line: mutant.line,
        symbol: mutant.symbol || undefined,
        summary: `No test notices when ${describeMutant(mutant)}.`,
        evidence: run.sources[mutant.file]?.split('\n')[mutant.line - 1]?.trim(),
        key: mutant.id,
      }),
    );

  const resolutions: Resolution[] = [];
  for (const { id, key, file = '' } of known.filter(({ status }) => status === 'open')) {
    const tried = run.mutants.find((mutant) => mutant.id === key);
    const isGone = async (): Promise<boolean> => {
      const text = planning.disk.exists(file) ? planning.disk.read(file) : '';
      return !(await mutantsOf(project.inRepo(file), text)).some((mutant) => mutant.id === key);
    };
    if (tried && isDetected(tried)) resolutions.push({ id, status: 'resolved', evidence: `Noticed by ${tried.by}.` });
    else if (!tried && (await isGone())) resolutions.push({ id, status: 'resolved', evidence: 'That code is gone.' });
  }
  if (claims.length + resolutions.length === 0) return { opened: [], fixed: [] };

  const code = codeIn(planning.root);
  const findings = await Promise.all(claims.map((claim) => examine(claim, code)));
  const { opened, fixed } = await recordFindings(planning.dir, { phase, agent: MUTATOR, findings, resolutions }, code);
  return { opened, fixed };
}
