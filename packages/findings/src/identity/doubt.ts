/** A likeness must lead by this much to tell two faults in one place apart. */
const CLEAR_LEAD = 0.4;

/**
 * For each report that was paired with one known fault, the others that it fits about as well. A fault that another
 * report clearly is, is none of them.
 */
export function doubtsIn<Report, Fault>(
  weights: ReadonlyMap<Report, ReadonlyMap<Fault, number>>,
  matches: ReadonlyMap<Report, Fault>,
  isSure: (report: Report) => boolean,
): Map<Report, Fault[]> {
  const close = [...matches].map(([report, match]) => {
    const fits = weights.get(report) ?? new Map<Fault, number>();
    const least = isSure(report) ? Number.POSITIVE_INFINITY : (fits.get(match) ?? 0) - CLEAR_LEAD;
    return { report, match, others: [...fits.keys()].filter((one) => one !== match && (fits.get(one) ?? 0) > least) };
  });
  const settled = new Set(close.filter(({ others }) => others.length === 0).map(({ match }) => match));
  return new Map(close.map(({ report, others }) => [report, others.filter((one) => !settled.has(one))]));
}
