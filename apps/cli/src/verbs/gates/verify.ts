import { PanError } from '@pan/store';
import { watchRuns } from '../../progress.ts';
import { defineVerb, type Verb } from '../../verb.ts';
import { readSource, toEdit } from '../planning/open.ts';
import { BASE, isOk, PHASE, REPORT_FLAGS, reasonsText, reportText } from './reporting.ts';

export const verifyPlanSet = defineVerb({
  name: 'verify plan-set',
  summary: "Check a phase's plans for gaps, overlaps and cycles, and record the versions that passed",
  args: PHASE,
  async run({ phase }, context) {
    const steps = await import('@pan/workflow/steps');
    const { fact, reasons, warnings } = await steps.verifyPlanSet((await toEdit(context)).planning, phase);
    return { ok: reasons.length === 0, reasons, warnings, facts: { plans: fact } };
  },
  holds: isOk,
  text: (result, { color }) => reasonsText(result, result.ok ? 'The plans hold.' : 'The plans do not hold.', color),
});

export const verifySummary = defineVerb({
  name: 'verify-summary',
  summary: 'Check that the files and commits that a summary names exist',
  args: { file: { summary: 'The summary' } },
  readOnly: true,
  async run({ file }, context) {
    const [{ attempt }, { checkSummary, openProject }] = await Promise.all([
      import('@pan/planning'),
      import('@pan/workflow'),
    ]);
    const project = await openProject(context);
    return checkSummary(project, attempt(file, () => readSource(project.planning, context, file)).value);
  },
  holds: ({ passed }) => passed,
  text: ({ passed, errors }) => [...errors, passed ? 'The summary holds.' : 'The summary does not hold.'].join('\n'),
});

/** One fact of the gate, for a phase or for a change with no plan. */
function factOfChange(name: string, fact: 'integrity' | 'stubs' | 'red', summary: string): Verb {
  return defineVerb({
    name,
    summary,
    args: { phase: { summary: 'A phase. Without one, the change that `pan check` would judge', arity: 'optional' } },
    flags: { ...BASE, ...REPORT_FLAGS },
    readOnly: true,
    async run({ phase, base, accept }, context) {
      if (phase !== undefined && base !== undefined)
        throw new PanError('usage', 'A phase has its own base.', { fix: 'Give a phase or --base, not both.' });
      const { checkChange, gatePhase, openProject } = await import('@pan/workflow');
      const options = { accept, only: [fact], ...watchRuns(context) };
      if (phase !== undefined) return gatePhase(await openProject(context), phase, options);
      return checkChange({ cwd: context.cwd, planningDir: context.planningDir, base, ...options });
    },
    holds: isOk,
    text: reportText,
  });
}

function factOfPhase(name: string, fact: string, summary: string): Verb {
  return defineVerb({
    name,
    summary,
    args: PHASE,
    flags: { format: REPORT_FLAGS.format },
    readOnly: true,
    async run({ phase }, context) {
      const { gatePhase, openProject } = await import('@pan/workflow');
      return gatePhase(await openProject(context), phase, { only: [fact], ...watchRuns(context) });
    },
    holds: isOk,
    text: reportText,
  });
}

export const singleFacts = [
  factOfChange('verify test-integrity', 'integrity', 'Read a change for weakened tests, and execute nothing'),
  factOfChange('verify stubs', 'stubs', 'Read a change for placeholders, and execute nothing'),
  factOfChange('verify red', 'red', 'Show that new tests fail without the change'),
  factOfPhase('verify scope', 'scope', 'List the changed files that no plan of the phase names'),
  factOfPhase(
    'verify reconcile',
    'reconcile',
    "Find the plans' artifacts and links, and the summaries' files, in the tree",
  ),
  factOfPhase('verify stale', 'freshness', 'Tell whether code or plans changed after the phase was verified'),
];
