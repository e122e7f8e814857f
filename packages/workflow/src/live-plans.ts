import { normalize } from 'node:path/posix';
import type { Phase, Plan } from '@pan/planning';

/** The plans that can be read and still count. */
export function livePlansOf({ plans }: Phase): Plan[] {
  return plans.flatMap(({ plan: { value } }) => (value && !value.superseded ? value : []));
}

export function filesPlanned({ filesModified, filesDeleted, tasks }: Plan): string[] {
  return [...filesModified, ...filesDeleted, ...tasks.flatMap(({ files }) => files)].map(normalize);
}
