import { hire, listOf, phaseNumber, record, text, verb } from './shared.js';

export const meta = {
  name: 'pan-diagnose-issues',
  description: "Find the cause of each issue from a PAN phase's acceptance test, and fix nothing",
};

const GAP = { ...record({ session: text, root_cause: text }), required: ['session'] };
const ISSUES = { phase: text, gaps: listOf(GAP) };

export async function run() {
  // The issues of a complete phase move to a new one.
  const { phase: number, gaps } = await verb(['uat', 'diagnose', await phaseNumber()], ISSUES);
  if (gaps.length === 0) return { stopped: `Phase ${number} has no open issue.` };
  phase('Diagnose');
  const debug = await hire('pan-debugger', number);
  const open = gaps.filter(({ root_cause }) => !root_cause);
  await parallel(
    open.map(
      ({ session }) =>
        () =>
          debug(`Diagnose session ${session}`),
    ),
  );
  const diagnosed = await verb(['uat', 'diagnose', number], ISSUES);
  await verb(['commit', `docs: diagnose phase ${number}`]);
  return { gaps: diagnosed.gaps, next: `/pan:plan-phase ${number} --gaps` };
}
