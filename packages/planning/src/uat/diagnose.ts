import { newSession } from '../debug/edits.ts';
import { insertPhase } from '../edits/add-phase.ts';
import { applyEdit, rewriteFile, today } from '../edits/change.ts';
import { padPhaseId } from '../phase-id.ts';
import { noteFile } from '../tree/file-names.ts';
import type { Planning } from '../tree/planning.ts';
import { uatText, withFields } from './uat.ts';
import { readWalkthrough, type Walkthrough } from './walkthrough.ts';

/**
 * Opens a debug session for each issue that has none. The issues of a complete phase first move to a phase of their
 * own, since the gate has closed that one; the result is then the new phase's.
 */
export async function diagnoseGaps(planning: Planning, name: string): Promise<Walkthrough> {
  const isClosed = planning.listing(name).ticked && readWalkthrough(planning, name).gaps.length > 0;
  const phase = isClosed ? await moveGaps(planning, name) : name;
  await applyEdit(planning, () => {
    const { file, gaps } = readWalkthrough(planning, phase);
    const stem = `uat-${padPhaseId(planning.listing(phase).id)}-test`;
    const opened = gaps
      .filter(({ session }) => session === undefined)
      .map(({ number, name: title, expected = title, reported = title }) => ({
        number,
        ...newSession(planning, `${stem}${number}`, { trigger: reported, expected, goal: 'find_root_cause_only' }),
      }));
    const linked = rewriteFile(planning, file, (before) =>
      opened.reduce(
        (text, { number, result }) => withFields(text, file, number, { debug_session: result.slug }),
        before,
      ),
    );
    return { steps: [...opened.flatMap(({ steps }) => steps), ...linked], result: {} };
  });
  return readWalkthrough(planning, phase);
}

async function moveGaps(planning: Planning, name: string): Promise<string> {
  const { phase, file, gaps } = readWalkthrough(planning, name);
  const goal = `What the acceptance test of phase ${phase} found is mended`;
  const { phase_number: heir } = await insertPhase(planning, name, `Gaps of phase ${phase}`, goal);
  await applyEdit(planning, () => {
    const moved = gaps.map(({ name, expected, reported }) => ({
      name,
      expected,
      reported,
      result: 'issue',
      moved_from: phase,
    }));
    const copy = { file: noteFile(planning, planning.listing(heir), 'uat'), text: uatText(heir, today(), moved) };
    const left = rewriteFile(planning, file, (before) =>
      gaps.reduce((text, { number }) => withFields(text, file, number, { moved_to: heir }), before),
    );
    return { steps: [{ kind: 'write', ...copy }, ...left], result: {} };
  });
  return heir;
}
