import { error, type Problem } from '../checks/problem.ts';
import { DEBUG_STATUSES, type DebugSession } from './session.ts';

type Status = (typeof DEBUG_STATUSES)[number];

/** What a session must hold once it has reached a status. */
const NEEDS: { from: Status; has(session: DebugSession): unknown; lacks: string; fix: string }[] = [
  {
    from: 'investigating',
    has: ({ symptoms }) => symptoms.replace(/^\w+:/gm, '').trim(),
    lacks: 'symptoms',
    fix: 'Under Symptoms, say what was expected and what happened.',
  },
  {
    from: 'diagnosed',
    has: ({ reproductions }) => reproductions.length > 0,
    lacks: 'reproduction',
    fix: 'Under Reproduction, list each broken behaviour as "- <what should hold> — `file::test name`", or "- none — <what you tried>".',
  },
  {
    from: 'diagnosed',
    has: ({ root_cause }) => root_cause,
    lacks: 'root cause',
    fix: 'Under Resolution, fill in `root_cause:`.',
  },
  { from: 'verifying', has: ({ fix }) => fix, lacks: 'fix', fix: 'Under Resolution, fill in `fix:`.' },
];

/** Whether a session's file bears out its status, or the one that it is about to get. */
export function checkDebugSession(session: DebugSession, status: string = session.status): Problem[] {
  const { file } = session;
  const reached = DEBUG_STATUSES.indexOf(status as Status);
  if (reached < 0) {
    const fix = `Set \`status\` to one of: ${DEBUG_STATUSES.join(', ')}.`;
    return [error('debug_status_unknown', { message: `"${status}" is not a status of a session.`, fix, file })];
  }
  return NEEDS.filter(({ from, has }) => DEBUG_STATUSES.indexOf(from) <= reached && !has(session)).map(
    ({ lacks, fix }) => error('debug_incomplete', { message: `The session has no ${lacks}.`, fix, file }),
  );
}
