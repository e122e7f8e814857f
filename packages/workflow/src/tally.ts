/** The items under each key, in the order in which the keys first come. */
export function grouped<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The total weight under each key, the heaviest first. */
export function tally<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
  weightOf: (item: T) => number = () => 1,
): [string, number][] {
  return [...grouped(items, keyOf)]
    .map(([key, group]): [string, number] => [key, group.reduce((sum, item) => sum + weightOf(item), 0)])
    .sort(([, a], [, b]) => b - a);
}
