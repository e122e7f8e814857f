import { PanError } from '@pan/store';
import { archiving } from '../debug/edits.ts';
import { findDebugSession } from '../debug/session.ts';
import { applyEdit, rewriteFile, today } from '../edits/change.ts';
import { need } from '../read.ts';
import { entryText } from '../text/entry.ts';
import { noteFile } from '../tree/file-names.ts';
import type { Phase, Planning } from '../tree/planning.ts';
import { type UatGap, uatGaps } from './gaps.ts';
import { parseUat, type UatResult, type UatTest, uatText, withFields } from './uat.ts';

export interface Walkthrough {
  phase: string;
  file: string;
  tests: UatTest[];
  /** What to show the person next: a test that is pending, or whose fix has been built. */
  current: UatTest | null;
  gaps: UatGap[];
}

export function readWalkthrough(planning: Planning, name: string): Walkthrough {
  const phase = planning.phase(name);
  const file = phase.notes.uat;
  if (file === undefined) {
    throw new PanError('uat_missing', `Phase ${phase.number} has had no acceptance test.`, {
      fix: `Begin one with \`pan uat start ${phase.number}\`.`,
    });
  }
  const { tests } = need(planning.read(file, parseUat));
  const gaps = uatGaps(planning, phase);
  const isDue = ({ number, result }: UatTest): boolean =>
    result === 'pending' || gaps.some((gap) => gap.number === number && gap.stage === 'built');
  return { phase: phase.number, file, tests, current: tests.find(isDue) ?? null, gaps };
}

/** Lists what a person should try, unless a walkthrough has begun. */
export async function startWalkthrough(planning: Planning, name: string): Promise<Walkthrough> {
  await applyEdit(planning, () => {
    const phase = planning.phase(name);
    if (phase.notes.uat) return { steps: [], result: {} };
    const text = uatText(phase.number, today(), testsFor(phase));
    return { steps: [{ kind: 'write', file: noteFile(planning, phase, 'uat'), text }], result: {} };
  });
  return readWalkthrough(planning, name);
}

function testsFor(phase: Phase): { name: string; expected: string }[] {
  if (!phase.plans.some(({ summary }) => summary)) {
    throw new PanError('nothing_built', `Nothing of phase ${phase.number} has been built.`, { fix: 'Run `pan next`.' });
  }
  const truths = phase.plans.flatMap(({ plan }) => plan.value?.truths.map(({ text }) => text) ?? []);
  const promised = [phase.entry?.criteria ?? [], truths, [phase.entry?.goal ?? phase.name]].find(
    ({ length }) => length > 0,
  );
  return [
    ...(promised ?? []).map((test) => ({ test, expected: test })),
    ...(phase.verification?.value?.humanVerification ?? []),
  ].map(({ test, expected }) => ({
    name: entryText(test, 'criterion'),
    expected: entryText(expected || test, 'criterion'),
  }));
}

/** Records a person's verdict on one test, with their words as they gave them. */
export async function recordVerdict(
  planning: Planning,
  name: string,
  { number, result, said }: { number: string; result: UatResult; said?: string | undefined },
): Promise<Walkthrough> {
  if (said !== undefined || result === 'issue') entryText(said ?? '', 'report of what the person saw');
  await applyEdit(planning, () => {
    const { file, tests } = readWalkthrough(planning, name);
    const test = tests.find((candidate) => candidate.number === Number(number));
    if (!test) throw new PanError('usage', `${file} has no test ${number}.`, { fix: `It has ${tests.length}.` });
    // An issue that is reported again needs a fresh diagnosis, and one that passes has been resolved.
    const values = {
      result,
      reported: said,
      ...(result === 'issue' && { debug_session: undefined, moved_to: undefined }),
    };
    const session = result === 'pass' && test.debug_session && findDebugSession(planning, test.debug_session);
    const steps = rewriteFile(planning, file, (text) => withFields(text, file, test.number, values));
    return { steps: [...steps, ...(session ? archiving(planning, session).steps : [])], result: {} };
  });
  return readWalkthrough(planning, name);
}
