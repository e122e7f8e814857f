import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { isOk, PHASE_FLAG, reasonsText } from '../gates/reporting.ts';
import { readSource, toEdit } from '../planning/open.ts';
import { paragraphs, titled } from '../text.ts';
import { findingRows, shown } from './output.ts';

const KEEP_GRAVE =
  'A downgraded finding counts in full if it is recorded again with the exact lines or a failing input.';

export const findingsRecord = defineVerb({
  name: 'findings record',
  summary: "Record a judge's verdict block, or a phase's verification",
  args: { report: { summary: "The report's file" } },
  flags: PHASE_FLAG,
  async run(input, context) {
    const [{ planning }, { recordJudgement }] = await Promise.all([toEdit(context), import('@pan/workflow/findings')]);
    const report = readSource(planning, context, input.report);
    const recorded = await recordJudgement(planning, input.phase, report, watchRuns(context));
    return {
      reasons: [],
      ...recorded,
      findings: recorded.findings.map(shown),
      unanswered: recorded.unanswered.map(shown),
      unproven: recorded.unproven.map(shown),
    };
  },
  holds: isOk,
  text: ({ report, verdict, findings, fixed, unanswered, unproven, reasons }, { color }) =>
    reasonsText(
      { reasons },
      paragraphs(
        findingRows(findings),
        findings.some(({ downgraded }) => downgraded) ? KEEP_GRAVE : '',
        fixed.length > 0 ? `Fixed: ${fixed.join(', ')}.` : '',
        titled('Not shown to be mended, so still open:', findingRows(unproven)),
        titled('Not answered, so still open:', findingRows(unanswered)),
        `Recorded ${report} as ${verdict}.`,
      ),
      color,
    ),
});

export const findingsRestore = defineVerb({
  name: 'findings restore',
  summary: 'Put back the lines of the ledger that git has and the file has lost',
  async run(_, context) {
    const { openProject, restoreLedger } = await import('@pan/workflow');
    return { ok: true, restored: await restoreLedger(await openProject(context)) };
  },
  text: ({ restored }) => (restored > 0 ? `Lines put back: ${restored}.` : 'The ledger has lost nothing.'),
});
