import { groupBy } from '@pan/usage';

/** The total weight under each key, the heaviest first. */
export function tally<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
  weightOf: (item: T) => number = () => 1,
): [string, number][] {
  return [...groupBy(items, keyOf)]
    .map(([key, group]): [string, number] => [key, group.reduce((sum, item) => sum + weightOf(item), 0)])
    .sort(([, a], [, b]) => b - a);
}
