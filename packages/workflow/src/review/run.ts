import type { Host } from '@pan/adapters';
import { PASSES, type Pass } from '@pan/findings';
import type { Phase, Planning, Source } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Bill } from '@pan/usage';
import { codeOfPhase } from '../findings/code.ts';
import { readReport, submit } from '../findings/record.ts';
import { countPasses, type Review, standing } from './count.ts';
import { hearLane, installed, laneNamed } from './lane.ts';
import { type Lapse, Panel, type PanelOptions } from './panel.ts';
import { reviewScope } from './scope.ts';

export interface TallyOptions extends PanelOptions {
  /** The name of another host, for one more pass. */
  lane?: string | undefined;
}

export interface RunOptions extends TallyOptions {
  host: Host;
  /** Add a pass by the hardener, which looks at security alone. */
  harden?: boolean | undefined;
}

export interface DeepReview extends Review {
  /** Sessions that gave no usable report. With any, the review does not hold. */
  reasons: Lapse[];
  reports: string[];
  cost?: Bill;
}

/** Reviews a phase in three fresh passes, tallies them, and has the meta-reviewer look at what is referred. */
export async function runReview(planning: Planning, phase: Phase, options: RunOptions): Promise<DeepReview> {
  const lane = options.lane === undefined ? undefined : laneNamed(planning, options.lane, options.env);
  const host = installed(options.host, options.env);
  if (lane?.name === host.name)
    throw new PanError('usage', `${host.title} cannot be its own second lane.`, { fix: 'Name another host.' });
  const panel = await convene(planning, phase, options);
  const heard = await allHeard([
    ...Array.from({ length: PASSES }, (_, at) =>
      panel.hear(host, `review-${at + 1}`, { judge: 'pan-reviewer', pass: at + 1 }),
    ),
    options.harden ? panel.hear(host, 'hardener', { judge: 'pan-hardener' }) : undefined,
    lane && hearLane(panel, lane),
  ]);
  if (heard.length === 0) {
    throw new PanError('review_failed', panel.lapses[0]?.message ?? '', {
      fix: `Check that ${host.title} works, then run the review again.`,
    });
  }
  const review = await countPasses(planning, phase, heard, panel.code);
  const opinion = review.referred.length > 0 && (await panel.hear(host, 'meta', { judge: 'pan-meta-reviewer' }));
  if (opinion) {
    const resolutions = opinion.resolutions.filter(({ id }) => review.findings.some((open) => open.id === id));
    await submit(planning, phase, { ...opinion, resolutions }, panel.code);
  }
  return concluded({ ...review, ...(await standing(planning, phase)), referred: review.referred }, panel);
}

/** The same tally, for passes that a session's own agents have written. */
export async function tallyReports(
  planning: Planning,
  phase: Phase,
  reports: readonly Source[],
  options: TallyOptions,
): Promise<DeepReview> {
  const lane = options.lane === undefined ? undefined : laneNamed(planning, options.lane, options.env);
  const code = codeOfPhase(planning, phase);
  const distinct = [...new Map(reports.map((report) => [report.file, report])).values()];
  const files = distinct.map(({ file }) => file);
  const passes = await Promise.all(distinct.map((report) => readReport(report, code)));
  if (!lane) return { ...(await countPasses(planning, phase, passes, code)), reasons: [], reports: files };
  const panel = await convene(planning, phase, options);
  panel.reports.push(...files);
  const heard = await allHeard([hearLane(panel, lane)]);
  return concluded(await countPasses(planning, phase, [...passes, ...heard], code), panel);
}

async function convene(planning: Planning, phase: Phase, options: PanelOptions): Promise<Panel> {
  const scope = await reviewScope(planning, phase);
  if (scope.files.length > 0) return new Panel(planning, phase, scope, options);
  throw new PanError('no_change', `Phase ${phase.number} has changed no code, so there is nothing to review.`, {
    fix: 'Build the phase first.',
  });
}

/** No session outlives the call, even if one fails. */
async function allHeard(hearings: readonly (Promise<Pass | undefined> | undefined)[]): Promise<Pass[]> {
  await Promise.allSettled(hearings);
  return (await Promise.all(hearings)).filter((pass) => pass !== undefined);
}

function concluded(review: Review, { lapses, reports, bill }: Panel): DeepReview {
  return { ...review, ok: review.ok && lapses.length === 0, reasons: lapses, reports: reports.toSorted(), cost: bill };
}
