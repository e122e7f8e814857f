import { count } from '@pan/page/words';
import { PanError } from '@pan/store';
import type { DeepReview } from '@pan/workflow/review';
import { defineVerb } from '../../verb.ts';
import { isOk, PHASE, PHASE_FLAG, reasonsText } from '../gates/reporting.ts';
import { readSource, toEdit } from '../planning/open.ts';
import { columns, oneLine, paragraphs, titled } from '../text.ts';
import { findingRows, placeText, type Shown, shown } from './output.ts';

const LANE = {
  lane: { type: 'string', value: 'HOST', summary: 'Add a pass by another host, which `review.lanes` must allow' },
} as const;

type ShownReview = Omit<DeepReview, 'findings'> & { findings: Shown[] };

export const reviewScope = defineVerb({
  name: 'review scope',
  summary: 'Show what a phase changed, and what it was meant to do',
  args: PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const [{ planning }, review] = await Promise.all([toEdit(context), import('@pan/workflow/review')]);
    const { hunks: _, ...scope } = await review.reviewScope(planning, planning.phase(phase));
    return scope;
  },
  text({ phase, base, files, unlisted, plans, concerns }) {
    const isUnlisted = new Set(unlisted);
    return paragraphs(
      `Phase ${phase} changed ${count(files, 'file')} since ${base?.slice(0, 7) ?? 'the repository began'}.`,
      columns(files.map(({ status, path }) => [status, path, isUnlisted.has(path) ? 'in no summary' : ''])),
      titled('Must be true:', bullets(plans.flatMap(({ must_haves }) => must_haves.truths.map(({ text }) => text)))),
      titled('Review Focus:', bullets(plans.flatMap(({ review_focus }) => review_focus))),
      titled("The executors' concerns:", bullets(concerns.map(({ text }) => text))),
    );
  },
});

export const reviewRun = defineVerb({
  name: 'review run',
  summary: 'Review a phase in three fresh passes, and record what two of them saw',
  args: PHASE,
  flags: {
    host: { type: 'string', value: 'HOST', summary: 'The coding host that makes the passes', required: true },
    ...LANE,
    harden: { type: 'boolean', summary: 'Add a pass that looks at security alone' },
    seed: { type: 'number', value: 'N', summary: 'Shuffles the hunks (default 0)' },
    timeout: { type: 'number', value: 'SECONDS', summary: 'Give up on a pass that runs longer (default 1800)' },
  },
  personOnly: true,
  async run({ phase, host, timeout, ...options }, context) {
    const [{ planning }, { hostNamed }, { runReview }] = await Promise.all([
      toEdit(context),
      import('@pan/adapters'),
      import('@pan/workflow/review'),
    ]);
    const { lessonsFor } = await import('@pan/learning/memory');
    const session = { env: context.env, signal: context.signal, onProgress: context.progress, lessonsFor };
    const timeoutMs = timeout ? timeout * 1000 : undefined;
    return toShown(
      await runReview(planning, planning.phase(phase), { ...options, ...session, host: hostNamed(host), timeoutMs }),
    );
  },
  holds: isOk,
  text: reviewText,
});

export const reviewTally = defineVerb({
  name: 'review tally',
  summary: "Record what two of several reviewers' reports agree on",
  args: { reports: { summary: 'The file of each pass', arity: 'rest' } },
  flags: { ...PHASE_FLAG, ...LANE },
  async run({ reports, phase, lane }, context) {
    if (reports.length === 0)
      throw new PanError('usage', 'There is no report to tally.', { fix: 'Name the file of each pass.' });
    const [{ planning }, { tallyReports }] = await Promise.all([toEdit(context), import('@pan/workflow/review')]);
    const sources = reports.map((file) => readSource(planning, context, file));
    const { lessonsFor } = await import('@pan/learning/memory');
    const session = { env: context.env, signal: context.signal, onProgress: context.progress, lessonsFor };
    return toShown(await tallyReports(planning, planning.phase(phase), sources, { lane, ...session }));
  },
  holds: isOk,
  text: reviewText,
});

function toShown(review: DeepReview): ShownReview {
  return { ...review, findings: review.findings.map(shown) };
}

async function reviewText(review: ShownReview, { color }: { color: boolean }): Promise<string> {
  const { phase, verdict, passes, findings, referred, to_rule, fixed, outvoted, declined, reasons, cost } = review;
  const waiting = referred.filter((id) => !to_rule.includes(id));
  const price = cost ? `, for ${(await import('@pan/usage')).formatBill(cost)}` : '';
  const text = paragraphs(
    titled('Open:', findingRows(findings)),
    fixed.length > 0 ? `Fixed: ${fixed.join(', ')}.` : '',
    waiting.length > 0 ? `Referred to the meta-reviewer, and then to you: ${waiting.join(', ')}.` : '',
    to_rule.length > 0
      ? `Yours to rule on, with \`pan findings dispose\`, or to have mended: ${to_rule.join(', ')}.`
      : '',
    titled(
      'Seen once, and dropped:',
      bullets(outvoted.map((seen) => `${seen.severity}, ${placeText(seen)}: ${seen.summary}`)),
    ),
    titled(
      'Not judged:',
      bullets(Object.entries(declined).flatMap(([lens, items]) => items.map((what) => `${lens}: ${what}`))),
    ),
    `Phase ${phase}: ${reasons.length > 0 ? 'incomplete' : verdict} after ${count(passes, 'pass', 'passes')}${price}.`,
  );
  return reasonsText({ reasons }, text, color);
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${oneLine(item)}`).join('\n');
}
