interface Step<Left, Right> {
  /** What the total gains if `by` takes this one, before its holder is counted out. */
  gain: number;
  by: Left;
  /** What `by` gives up. */
  from: Right | undefined;
}

const ROUNDING = 1e-9;

/** Pairs lefts with rights, one to one, so that the weights add up to the most. Some may be left over. */
export function assign<Left, Right>(weights: ReadonlyMap<Left, ReadonlyMap<Right, number>>): Map<Left, Right> {
  const holders = new Map<Right, Left>();
  const heldAt = (right: Right): number => weights.get(holders.get(right) as Left)?.get(right) ?? 0;
  for (const newcomer of weights.keys()) {
    // The best chain in which the newcomer displaces a holder, who displaces another, and so on.
    const steps = new Map<Right, Step<Left, Right>>();
    const displaced: Step<Left, Right>[] = [{ gain: 0, by: newcomer, from: undefined }];
    let best: { gain: number; end?: Right } = { gain: 0 };
    for (const { gain: before, by, from } of displaced) {
      for (const [right, weight] of weights.get(by) ?? []) {
        if (before + weight <= (steps.get(right)?.gain ?? 0) + ROUNDING) continue;
        steps.set(right, { gain: before + weight, by, from });
        const [holder, gain] = [holders.get(right), before + weight - heldAt(right)];
        if (gain > best.gain + ROUNDING) best = { gain, end: right };
        if (holder !== undefined) displaced.push({ gain, by: holder, from: right });
      }
    }
    for (let right = best.end; right !== undefined; right = steps.get(right)?.from)
      holders.set(right, steps.get(right)?.by as Left);
  }
  return new Map([...holders].map(([right, left]) => [left, right]));
}
