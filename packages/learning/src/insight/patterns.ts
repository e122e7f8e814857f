import { redactor } from '@pan/autodev';
import { digestOf } from '@pan/findings';
import { agentNames } from '@pan/prompts';
import { groupBy } from '@pan/usage';
import { readTrace, signalsOfHooks } from './from-hooks.ts';
import { signalsOfFindings, signalsOfUsage } from './from-ledgers.ts';
import { runsIn, signalsOfRun } from './from-runs.ts';
import type { Place } from './place.ts';
import type { Kind, Signal } from './signal.ts';

const WEIGHTS: Record<Kind, number> = { error: 3, gap: 2, repeat: 1 };
const SHOWN_EVIDENCE = 5;
const LONGEST_DETAIL = 300;

export interface Pattern {
  /** The same for the same pattern, in every project and at every time. */
  id: string;
  kind: Kind;
  summary: string;
  count: number;
  /** What it is known to have cost. */
  usd: number;
  agents: string[];
  /** The latest few cases. */
  evidence: Pick<Signal, 'source' | 'at' | 'detail'>[];
}

/** All that went wrong, was left undone or was done twice: the gravest and commonest first, and then the dearest. */
export async function patternsIn(place: Place, env: NodeJS.ProcessEnv = process.env): Promise<Pattern[]> {
  const [events, runs, findings] = await Promise.all([readTrace(place), runsIn(place), signalsOfFindings(place)]);
  const started = new Set(events.flatMap(({ type, session }) => (type === 'started' ? [session] : [])));
  const signals = [
    ...signalsOfHooks(events),
    ...runs.flatMap((run) => signalsOfRun(run, place)),
    ...findings,
    ...(await signalsOfUsage(place, started)),
  ];
  const [redact, known] = [redactor(env), agentNames()];
  const short = (text: string): string => redact(text).replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL);
  const weight = ({ kind, count }: Pattern): number => WEIGHTS[kind] * count;
  return [...groupBy(signals, ({ summary }) => summary)]
    .map(
      ([summary, cases]): Pattern => ({
        id: `P-${digestOf(summary).slice(0, 6)}`,
        kind: cases[0]?.kind ?? 'error',
        summary: short(summary),
        count: cases.length,
        usd: Number(cases.reduce((sum, { usd = 0 }) => sum + usd, 0).toFixed(4)),
        agents: known.filter((name) => cases.some(({ agent }) => agent === name)),
        evidence: cases
          .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))
          .slice(-SHOWN_EVIDENCE)
          .map(({ source, at, detail }) => ({ source, at, detail: short(detail) })),
      }),
    )
    .sort((a, b) => weight(b) - weight(a) || b.usd - a.usd || a.id.localeCompare(b.id));
}
