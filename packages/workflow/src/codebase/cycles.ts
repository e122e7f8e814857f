/** The groups of two or more nodes that all lead to each other. Kosaraju's two passes, without recursion. */
export function cyclesIn(edges: ReadonlyMap<string, readonly string[]>): string[][] {
  const backwards = new Map([...edges.keys()].map((node): [string, string[]] => [node, []]));
  for (const [from, targets] of edges) for (const to of targets) backwards.get(to)?.push(from);

  const placed = new Set<string>();
  return finishingOrder(edges)
    .reverse()
    .flatMap((start) => {
      if (placed.has(start)) return [];
      const group = [start];
      placed.add(start);
      for (const node of group)
        for (const from of backwards.get(node) ?? []) if (!placed.has(from) && placed.add(from)) group.push(from);
      return group.length > 1 ? [group.sort()] : [];
    });
}

function finishingOrder(edges: ReadonlyMap<string, readonly string[]>): string[] {
  const [entered, finished] = [new Set<string>(), [] as string[]];
  const stack = [...edges.keys()].map((node) => ({ node, isLeaving: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { node, isLeaving } = top;
    if (isLeaving) finished.push(node);
    else if (!entered.has(node)) {
      entered.add(node);
      stack.push({ node, isLeaving: true });
      for (const next of edges.get(node) ?? []) stack.push({ node: next, isLeaving: false });
    }
  }
  return finished;
}
