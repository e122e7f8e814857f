import type { Rig } from '@pan/runners/trials';
import { type Candidate, type Examiner, type Finding, isNoticed } from './examiner.ts';
import { onLanes } from './lanes.ts';

/**
 * Tries some mutants against the units of one rig, a unit at a time, since starting one is what costs.
 * Of the units that notice a mutant the earliest speaks for it, however the lanes happened to interleave.
 */
export async function playRound(
  rig: Rig,
  examiners: readonly Examiner[],
  candidates: readonly Candidate[],
  isLate: () => boolean,
): Promise<Map<number, Finding>> {
  const turns = examiners
    .map((examiner) => ({
      examiner,
      waiting: new Set(candidates.filter(({ number }) => examiner.probe.reached.has(number))),
      findings: new Map<Candidate, Finding>(),
    }))
    .filter(({ waiting }) => waiting.size > 0);

  await onLanes(rig, turns, async (lane, turn) => {
    const { examiner, waiting, findings } = turn;
    const earlier = turns.slice(0, turns.indexOf(turn));
    while (waiting.size > 0 && !isLate()) {
      // What another lane has yet to try may never need trying here, so it comes last.
      const all = [...waiting];
      const next = (all.find((one) => !earlier.some((other) => other.waiting.has(one))) ?? all.at(-1)) as Candidate;
      const flakes = examiner.probe.flaky.size;
      if (!earlier.some((other) => isNoticed(other.findings.get(next))))
        findings.set(next, await examiner.examine(lane, next));
      waiting.delete(next);
      if (examiner.probe.flaky.size === flakes) continue;
      // A test that has turned out flaky may have been so before.
      const flaky = [...examiner.probe.flaky].map((test) => `${examiner.probe.unit.name}::${test}`);
      for (const [candidate, finding] of findings)
        if (finding !== 'unsure' && flaky.includes(finding.by ?? '')) findings.set(candidate, 'unsure');
    }
  });

  const summed = candidates.flatMap((candidate): [number, Finding][] => {
    const own = turns.flatMap(({ findings }) => findings.get(candidate) ?? []);
    const cut = turns.some(({ waiting }) => waiting.has(candidate)) ? ({ status: 'cut' } as const) : undefined;
    const finding = own.find(isNoticed) ?? cut ?? own.find((one) => one === 'unsure') ?? own[0];
    return finding ? [[candidate.number, finding]] : [];
  });
  return new Map(summed);
}
