import { groupBy } from '@pan/usage';

export function repeatedId(items: readonly { id: string }[]): string | undefined {
  return [...groupBy(items, ({ id }) => id)].find(([, same]) => same.length > 1)?.[0];
}
