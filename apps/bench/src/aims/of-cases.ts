import { PHASES, type Size } from '../inputs/shape.ts';
import type { Times } from '../measure/shell.ts';
import type { Timing } from '../timing.ts';
import type { Figure } from './aim.ts';

type Clock = keyof Times;

/** What the large input adds to a bare `node`, over what the small one adds. Less than a millisecond is noise. */
export function growthOf({ bare, pan }: Timing, clock: Clock): number {
  return (pan.large[clock] - bare[clock]) / Math.max(pan.small[clock] - bare[clock], 1);
}

/** What PAN adds to a bare `node`, over what the peer adds. */
export function shareOf({ bare, pan }: Timing, theirs: Timing['pan'], size: Size, clock: Clock): number {
  return (pan[size][clock] - bare[clock]) / Math.max(theirs[size][clock] - bare[clock], 1);
}

/** The aims that the timings of the cases decide. Each goes by its worst case. */
export function aimsOfCases(timings: readonly Timing[], clock: Clock): Figure[] {
  const worst = (what: string, limit: number, among: readonly Timing[], of: (timing: Timing) => number): Figure[] => {
    const [first] = among.toSorted((a, b) => of(b) - of(a));
    const within = `${among.filter((timing) => of(timing) <= limit).length} of ${among.length} meet it`;
    return first
      ? [{ what: `${what}: ${within}; \`${first.name}\``, value: of(first), unit: '×', bound: 'at most', limit }]
      : [];
  };
  const reads = timings.filter(({ aim }) => aim === 'read');
  const hooks = timings.filter(({ aim }) => aim === 'hook');
  const readAim = (size: Size): Figure[] => {
    const what = `What a repeated read adds to node, against pan-wizard, ${size}`;
    if (reads.some(({ peers }) => !peers['pan-wizard'])) {
      return [{ what: `${what}: give its path`, unit: '×', bound: 'at most', limit: 0.5 }];
    }
    return worst(what, 0.5, reads, (timing) => shareOf(timing, timing.peers['pan-wizard'] ?? timing.pan, size, clock));
  };
  const hookAim = (size: Size): Figure[] =>
    worst(
      `The hook of a tool call, against node, ${size}`,
      1.25,
      hooks,
      ({ pan, bare }) => pan[size][clock] / bare[clock],
    );
  return [
    ...readAim('small'),
    ...readAim('large'),
    ...hookAim('small'),
    ...hookAim('large'),
    ...worst('Time grows no faster than the input', PHASES.large / PHASES.small, timings, (timing) =>
      growthOf(timing, clock),
    ),
  ];
}
