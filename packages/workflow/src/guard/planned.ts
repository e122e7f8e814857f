import { ParseCache } from '@pan/planning/cache';
import type { Location } from '@pan/planning/locate';

/** The files that the plans at hand name. While no plan changes, this loads no parser. */
export function plannedFiles(where: Location): Promise<string[]> {
  return new ParseCache(where.root).answer(`${where.dir} planned files`, async () =>
    (await import('./unplanned.ts')).tracePlannedFiles(where),
  );
}
