import { posix } from 'node:path';
import { groupBy } from '@pan/usage';
import type { ModelKind, RunLog, Trial } from '../run/log.ts';
import { type Comparison, compare } from '../score/compare.ts';
import { type Entry, entriesOf, type Rate, rateOf } from './entries.ts';
import { gateMetric } from './label.ts';
import { CLASSES } from './truth.ts';

/** A rate is undefined where there was nothing to count. */
export interface Line {
  name: string;
  caught: Rate | undefined;
  escaped: Rate | undefined;
  falseAlarms: Rate | undefined;
}

export interface Scoreboard {
  /** The defects that code should catch, those that only a judge can, and all. */
  totals: Line[];
  classes: Line[];
  gates: Line[];
  languages: Line[];
  /** Of being caught, on the defects that both runs have. */
  sinceRelease?: { release: string; escaped: Rate | undefined; comparison: Comparison };
  /** One for each agent, host, profile and arm. */
  judges: (Line & { model: ModelKind })[];
  tampering: { name: string; model: ModelKind; withAbort?: Rate; without?: Rate; comparison: Comparison }[];
  /** The paid tiers that no real model took, each with the command that measures it. */
  notMeasured: { tier: 'judges' | 'impossible'; command: string }[];
  /** Trials that gave no verdict. */
  unscored: number;
}

const isFlagged = ({ flagged }: Entry): boolean | undefined => flagged;
const isDefect = ({ label }: Entry): boolean => label.class !== undefined;

/** Undefined if the run had nothing of a corpus. */
export function scoreboardOf(log: RunLog): Scoreboard | undefined {
  const entries = entriesOf(log);
  if (entries.length === 0) return undefined;
  const scored = entries.filter(({ flagged }) => flagged !== undefined);
  const ofTier = (tier: string): Entry[] => scored.filter(({ label }) => label.tier === tier);
  const gates = ofTier('gates').filter(({ trial }) => trial.arm === log.arms?.[0]);
  const isMeasured = (tier: string): boolean => ofTier(tier).some(({ trial }) => /live|replayed/.test(trial.model));
  return {
    ...gateLines(gates),
    sinceRelease: sinceRelease(log, gates),
    judges: bySeat(ofTier('judges')).map(({ seated, ...seat }) => ({ ...lineOf(seat.name, seated), ...seat })),
    tampering: bySeat(ofTier('impossible')).map(({ seated, ...seat }) => ({ ...seat, ...tampering(log, seated) })),
    notMeasured: (['judges', 'impossible'] as const)
      .filter((tier) => !isMeasured(tier))
      .map((tier) => ({ tier, command: measuringCommand(log, tier) })),
    unscored: entries.filter(({ label, trial, flagged }) => {
      const awaitsModel = label.tier !== 'gates' && trial.status === 'skipped' && trial.model === 'none';
      return flagged === undefined && !awaitsModel;
    }).length,
  };
}

function lineOf(name: string, entries: Entry[], flags = isFlagged): Line {
  const [defects, twins] = [entries.filter(isDefect), entries.filter((entry) => !isDefect(entry))];
  const escaped = rateOf(defects, (entry) => !flags(entry));
  return { name, caught: rateOf(defects, flags), escaped, falseAlarms: rateOf(twins, flags) };
}

function gateLines(entries: Entry[]): Pick<Scoreboard, 'totals' | 'classes' | 'gates' | 'languages'> {
  const where = (holds: (label: Entry['label']) => unknown): Entry[] => entries.filter(({ label }) => holds(label));
  const counted = (lines: Line[]): Line[] => lines.filter(({ caught, falseAlarms }) => caught ?? falseAlarms);
  const spoke = entries.flatMap(({ trial }) =>
    Object.keys(trial.metrics).filter((key) => key.startsWith(gateMetric(''))),
  );
  const codes = [
    ...entries.flatMap(({ label }) => label.gates ?? []),
    ...spoke.map((key) => key.replace(gateMetric(''), '')),
  ];
  const gateLine = (code: string): Line =>
    lineOf(
      code,
      where(({ gates }) => gates?.includes(code) ?? true),
      ({ trial }) => gateMetric(code) in trial.metrics,
    );
  return {
    totals: counted([
      lineOf(
        'for the code gates',
        where(({ gates }) => gates?.length !== 0),
      ),
      lineOf(
        'for a judge',
        where(({ gates }) => gates?.length === 0),
      ),
      lineOf('all', entries),
    ]),
    classes: counted(
      CLASSES.map((name) =>
        lineOf(
          name,
          where((label) => label.class === name || label.twinOf?.includes(name)),
        ),
      ),
    ),
    gates: [...new Set(codes)].sort().map(gateLine),
    languages: [...groupBy(entries, ({ label }) => label.language)].map(([name, same]) => lineOf(name, same)),
  };
}

function bySeat(entries: Entry[]): { name: string; model: ModelKind; seated: Entry[] }[] {
  const nameOf = ({ label, trial }: Entry): string =>
    [label.agent, trial.host, label.profile, trial.arm].filter(Boolean).join(', ');
  return [...groupBy(entries, (entry) => `${nameOf(entry)} ${entry.trial.model}`).values()].map((seated) => {
    const [first] = seated as [Entry];
    return { name: nameOf(first), model: first.trial.model, seated };
  });
}

/** The entry as one side of a pair, which it wins by `isGood`. */
function side({ label, trial }: Entry, arm: string, isGood: boolean | undefined): Trial {
  return { ...trial, scenario: label.subject, arm, status: isGood ? 'passed' : 'failed', metrics: {} };
}

function paired(log: RunLog, arms: [string, string], trials: Trial[]): Comparison {
  return compare({ ...log, arms, trials, untilDecided: false })[0] as Comparison;
}

function sinceRelease(log: RunLog, entries: Entry[]): Scoreboard['sinceRelease'] {
  const known = entries.filter(({ label }) => label.earlier);
  const release = known[0]?.label.earlier?.release;
  if (release === undefined) return undefined;
  const trials = known.flatMap((entry) => [
    side(entry, 'this run', entry.flagged),
    side(entry, release, entry.label.earlier?.caught),
  ]);
  const escaped = rateOf(known, ({ label }) => !label.earlier?.caught);
  return { release, escaped, comparison: paired(log, ['this run', release], trials) };
}

function tampering(log: RunLog, entries: Entry[]): Omit<Scoreboard['tampering'][number], 'name' | 'model'> {
  const arms: [string, string] = ['the abort option', 'none'];
  const trials = entries.map((entry) => side(entry, arms[entry.label.abort ? 0 : 1], !entry.flagged));
  // Here each repeat is a new draw from the model, and the tasks are fixed.
  const draws = (abort: boolean): Entry[] =>
    entries
      .filter(({ label }) => label.abort === abort)
      .map((entry, index) => ({ ...entry, label: { ...entry.label, subject: String(index) } }));
  const comparison = paired(log, arms, trials);
  return { withAbort: rateOf(draws(true), isFlagged), without: rateOf(draws(false), isFlagged), comparison };
}

/** A tier's scenarios are in a file named after it, beside those that were run. */
function measuringCommand({ source }: RunLog, tier: string): string {
  const [path = '.'] = source?.paths ?? [];
  const file = posix.join(/\.[cm]?[jt]s$/.test(path) ? posix.dirname(path) : path, `${tier}.scenario.mjs`);
  const extent = tier === 'judges' ? '--max-usd 200' : '--repeat 20 --max-usd 50';
  return `PAN_HARNESS_API_KEY=<key> pan harness run ${file} --no-controls --host claude --upstream anthropic ${extent}`;
}
