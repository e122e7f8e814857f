import { posix } from 'node:path';
import type { Numbered } from '../wiring/wire.ts';
import { escapes } from './escapes.ts';
import { Examiner, type Finding, isNoticed } from './examiner.ts';
import type { Probe } from './probe.ts';
import { playRound } from './round.ts';
import { isSlowUnit } from './selections.ts';
import type { Survey } from './survey.ts';

export interface Terms {
  budgetMs: number;
  graceMs: number;
  confirm: boolean;
  isLate(): boolean;
}

/** A survivor is known only when its round is over, so a budget that runs out should find most rounds finished. */
const ROUNDS_IN_BUDGET = 4;

/** Tries the mutants, in their order, against every unit that reaches them. `all` decides the order of units. */
export async function trySwitched(
  { rigs }: Survey,
  sites: readonly Numbered[],
  all: readonly Numbered[],
  terms: Terms,
): Promise<Map<number, Finding>> {
  const subjects = new Set(all.map(({ mutant }) => stemOf(mutant.file)));
  const rank = ({ unit, ms }: Probe): number =>
    2 * Math.max(0, Math.floor(Math.log10(ms / 300))) + Number(!subjects.has(stemOf(unit.name)));
  const reach = ({ tests }: Probe): number => tests.reduce((sum, { hits }) => sum + hits.length, 0);
  const panels = rigs.map(({ rig, probes }) => ({
    rig,
    examiners: probes
      .toSorted((a, b) => rank(a) - rank(b) || reach(b) - reach(a) || a.unit.name.localeCompare(b.unit.name))
      .map((probe) => new Examiner(probe, terms.graceMs)),
  }));

  const findings = new Map<number, Finding>();
  const isOpen = ({ number }: Numbered): boolean => !isNoticed(findings.get(number));
  // Every mutant meets the quick tests before any waits for a slow one.
  for (const isHasty of [true, false]) {
    const awaited = rigs.flatMap(({ probes }) => probes).filter((probe) => isSlowUnit(probe) !== isHasty);
    for (const round of roundsOf(sites.filter(isOpen), awaited, terms.budgetMs / ROUNDS_IN_BUDGET)) {
      for (const { rig, examiners } of panels) {
        const due = examiners.filter(({ probe }) => isHasty || isSlowUnit(probe));
        const candidates = round
          .filter(isOpen)
          .map(({ number, node }) => ({ number, isHasty, needsCleanPass: terms.confirm || escapes(node) }));
        for (const [number, finding] of await playRound(rig, due, candidates, terms.isLate))
          if (!findings.has(number) || finding === 'unsure' || finding.status !== 'survived')
            findings.set(number, finding);
        if (panels.length > 1) await rig.close();
      }
    }
  }
  return findings;
}

function roundsOf(sites: readonly Numbered[], probes: readonly Probe[], roundMs: number): Numbered[][] {
  const rounds: Numbered[][] = [[]];
  let spent = 0;
  for (const site of sites) {
    if (spent > roundMs) {
      rounds.push([]);
      spent = 0;
    }
    rounds.at(-1)?.push(site);
    const costs = probes.filter(({ reached }) => reached.has(site.number)).map(({ ms }) => ms);
    // Most die in their first unit, and part of the way through it.
    spent += costs.reduce((sum, ms) => sum + ms, 0) / 4;
  }
  return rounds;
}

/** `cart` for cart.ts, cart.test.ts, test_cart.py and CartTest.java. */
function stemOf(path: string): string {
  return posix
    .basename(path)
    .toLowerCase()
    .replace(/\..*/, '')
    .replace(/^test_|_?tests?$/, '');
}
