import { groupBy } from '../group-by.ts';

/** What is left of two lists once items with equal keys have paired off. */
export function cancel<Item>(
  left: readonly Item[],
  right: readonly Item[],
  keyOf: (item: Item) => string | undefined,
  onPair?: (left: Item, right: Item) => void,
): [Item[], Item[]] {
  if (left.length === 0 || right.length === 0) return [[...left], [...right]];
  const waiting = groupBy(right.toReversed(), keyOf);
  waiting.delete(undefined);
  const paired = new Set<Item>();
  const rest = left.filter((item) => {
    const match = waiting.get(keyOf(item))?.pop();
    if (match === undefined) return true;
    paired.add(match);
    onPair?.(item, match);
    return false;
  });
  return [rest, right.filter((item) => !paired.has(item))];
}
