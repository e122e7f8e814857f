import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { isOk, PHASE_FLAG, reasonsText } from '../gates/reporting.ts';
import { readSource, toEdit } from '../planning/open.ts';
import { findingRows, paragraphs, shown, titled } from './output.ts';

const KEEP_GRAVE =
  'A downgraded finding counts in full if it is recorded again with the exact lines or a failing input.';

export const findingsRecord = defineVerb({
  name: 'findings record',
  summary: "Record a judge's verdict block, or a phase's verification",
  args: { report: { summary: "The report's file" } },
  flags: PHASE_FLAG,
  async run(input, context) {
    const [{ planning }, { isVerification, recordReport }] = await Promise.all([
      toEdit(context),
      import('@pan/workflow/findings'),
    ]);
    const phase = planning.phase(input.phase);
    const report = readSource(planning, context, input.report);
    const recordVerification = async (): Promise<import('@pan/workflow').Recorded> => {
      const workflow = await import('@pan/workflow');
      return workflow.recordVerification(await workflow.openProject(context), input.phase, watchRuns(context));
    };
    const recorded = await (isVerification(planning, phase, report)
      ? recordVerification()
      : recordReport(planning, phase, report));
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
