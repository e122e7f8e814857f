import { eventsOf, readLedger } from '@pan/findings';
import type { Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { Project } from '../open.ts';
import type { Standing } from '../router.ts';
import { codeChangedSince, ledgerKey } from './marks.ts';

/**
 * A phase whose verification lists gaps has the same files before and after a mend, and only git can tell the two
 * apart. Once the code has changed since the report was recorded, the phase counts as unverified.
 */
export async function afterMending(planning: Planning, standing: Standing): Promise<Standing> {
  const { open } = standing;
  if (!open) return standing;
  const record = eventsOf(await readLedger(planning.dir), 'verification', ledgerKey(planning.listing(open.number))).at(
    -1,
  );
  if (!record) return standing;
  const project = new Project(await Repo.open(planning.root), planning);
  const changed = await Workbench.use(project.repo, (bench) => codeChangedSince(project, bench, record.tree));
  return changed?.length === 0 ? standing : { ...standing, open: { ...open, verification: 'missing' } };
}
