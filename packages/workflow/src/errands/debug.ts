import type { Report } from '@pan/gates';
import { shellWord } from '@pan/page/words';
import { archiveDebugSession, type Bug, checkDebugSession, debugSession, openDebugSession } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import { type ErrandOptions, judgeErrand, pinOutset, readOutset } from './outset.ts';
import { isAccepted, paperwork } from './paperwork.ts';

/** Opens a session, and pins the code with the bug in it: there the reproductions have to fail. */
export async function startDebugging(project: Project, bug: Bug): Promise<{ slug: string; file: string }> {
  const { slug, file, changed } = await openDebugSession(project.planning, bug);
  if (changed.length > 0 || !(await readOutset(project, file))) await pinOutset(project, file, bug.trigger);
  return { slug, file };
}

/** Runs the gate on a fix and, if it passes, files the session for `similarFixes`. A refusal writes nothing. */
export async function resolveDebugging(
  project: Project,
  name: string,
  options: ErrandOptions = {},
): Promise<Report & { file: string }> {
  const session = debugSession(project.planning, name);
  const outset = await readOutset(project, session.file);
  if (!outset) {
    throw new PanError(
      'not_started',
      `Session ${session.slug} is resolved already, or was not opened by \`pan debug start\`.`,
      {
        fix: 'An issue from an acceptance test is resolved when the person passes that test. Judge any other fix with `pan check`.',
      },
    );
  }
  const isVouched = isAccepted(project, session.file, options);
  const untested = session.reproductions
    .filter(({ test }) => test === undefined && !isVouched)
    .map(({ line }) => ({
      message: 'This reproduction names no test.',
      fix: `Write one, and name it here as \`file::test name\`. If none can show the bug, a person who has seen the fix work adds \`--accept ${shellWord(session.file)}\`.`,
      file: session.file,
      line,
    }));
  const truths = session.reproductions
    .filter(({ test }) => test || isVouched)
    .map(({ text, test, line }) => ({
      text: text.replace(/[\s—–-]*`[^`]+::[^`]+`/, ''),
      test: test && project.inRepo(test),
      line,
    }));
  // A fix may touch any source file. Changing what an old test expects is for a person to accept.
  const plan = {
    file: project.inRepo(session.file),
    type: 'execute',
    files: [],
    changesBehaviour: [],
    truths,
    artifacts: [],
    keyLinks: [],
  };
  const faults = [...checkDebugSession(session, 'resolved'), ...untested];
  const gates = [paperwork(project, 'session', 'requirement_untested', faults)];
  // With no reproduction to run, the session's own faults have said all there is to say.
  const without = truths.length > 0 ? ['scope'] : ['scope', 'requirements'];
  const judged = await judgeErrand(project, outset, { plan, isVouched, paperwork: gates, without }, options);
  return { ...judged, file: judged.ok ? (await archiveDebugSession(project.planning, name)).file : session.file };
}
