import { watchRuns } from '../../progress.ts';
import { defineVerb, type Verb } from '../../verb.ts';
import { isOk, REPORT_FLAGS, reportText } from '../gates/reporting.ts';
import { toBegin, toEdit } from '../planning/open.ts';
import { CHECK, checked } from '../planning/output.ts';
import { columns } from '../text.ts';

const SESSION = { session: { summary: "The session's name" } } as const;

const start = defineVerb({
  name: 'debug start',
  summary: 'Open a debug session, and pin the code with the bug in it',
  args: { symptom: { summary: "What goes wrong, in the reporter's words" } },
  flags: {
    expected: { type: 'string', value: 'TEXT', summary: 'What should have happened' },
    diagnose: { type: 'boolean', summary: 'Find the cause, and fix nothing' },
  },
  async run({ symptom, expected, diagnose }, context) {
    const { beginProject, startDebugging } = await import('@pan/workflow');
    const goal = diagnose ? 'find_root_cause_only' : 'find_and_fix';
    return startDebugging(await beginProject(context), { trigger: symptom, expected, goal });
  },
  text: ({ slug, file }) => `Session ${slug} is in ${file}.`,
});

const list = defineVerb({
  name: 'debug list',
  summary: 'List the open debug sessions',
  readOnly: true,
  async run(_, context) {
    const { planning, listDebugSessions } = await toBegin(context);
    return { sessions: listDebugSessions(planning, 'open') };
  },
  text: ({ sessions }) =>
    columns(sessions.map(({ slug, status, trigger }) => [slug, status, trigger])) || 'No session is open.',
});

const similar = defineVerb({
  name: 'debug similar',
  summary: 'Find past fixes of failures like this one, as hypotheses to reproduce',
  args: { failure: { summary: 'The symptom or the error message', arity: 'rest' } },
  readOnly: true,
  async run({ failure }, context) {
    const { planning, similarFixes } = await toBegin(context);
    return { hypotheses: similarFixes(planning, failure.join(' ')) };
  },
  text({ hypotheses }) {
    if (hypotheses.length === 0) return 'No past failure is like this one.';
    const entries = hypotheses.map(
      ({ trigger, root_cause = 'not recorded', fix = 'not recorded', file }) =>
        `${trigger}\n  Cause: ${root_cause}\n  Fix: ${fix}\n  ${file}`,
    );
    return [...entries, 'These are hypotheses. Reproduce the failure before you trust one.'].join('\n\n');
  },
});

const check = defineVerb({
  name: 'debug check',
  summary: "Check that a session's file bears out its status",
  args: SESSION,
  ...CHECK,
  async run({ session }, context) {
    const { planning, checkDebugSession, debugSession } = await toEdit(context);
    return checked(checkDebugSession(debugSession(planning, session)));
  },
});

const resolve = defineVerb({
  name: 'debug resolve',
  summary: 'Run the gate on a fix, whose reproductions must fail without it, and file the session',
  args: SESSION,
  flags: REPORT_FLAGS,
  async run({ session, accept }, context) {
    const { openProject, resolveDebugging } = await import('@pan/workflow');
    return resolveDebugging(await openProject(context), session, { accept, ...watchRuns(context) });
  },
  holds: isOk,
  text: reportText,
});

export const debugVerbs: Verb[] = [start, list, similar, check, resolve];
