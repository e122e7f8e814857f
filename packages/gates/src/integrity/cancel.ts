/** What is left of two lists once items with equal keys have paired off. */
export function cancel<Item>(
  left: readonly Item[],
  right: readonly Item[],
  keyOf: (item: Item) => string | undefined,
  onPair?: (left: Item, right: Item) => void,
): [Item[], Item[]] {
  if (left.length === 0 || right.length === 0) return [[...left], [...right]];
  const waiting = new Map<string | undefined, Item[]>();
  for (const item of right.toReversed()) {
    const key = keyOf(item);
    if (key !== undefined && !waiting.get(key)?.push(item)) waiting.set(key, [item]);
  }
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
