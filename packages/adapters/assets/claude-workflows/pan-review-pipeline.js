import { hire, listOf, phaseNumber, record, text, verb } from './shared.js';

export const meta = {
  name: 'pan-review-pipeline',
  description: 'Review a built PAN phase in three passes and a security audit, and keep what they agree on',
};

const REPORT = record({ report: { ...text, description: 'The path of the report that you wrote' } });

export async function run() {
  const number = await phaseNumber();
  phase('Review');
  const [reviewer, hardener] = await Promise.all([hire('pan-reviewer', number), hire('pan-hardener', number)]);
  const passes = await parallel([
    ...[1, 2, 3].map((pass) => () => reviewer(`Review phase ${number}, pass ${pass}`, REPORT)),
    () => hardener(`Audit phase ${number}, pass 1`, REPORT),
  ]);
  if (!passes.every(Boolean)) return { stopped: 'A pass did not finish, so nothing was recorded.' };

  phase('Tally');
  const tally = await verb(['review', 'tally', ...passes.map(({ report }) => report), '--phase', number], {
    verdict: text,
    findings: listOf(record({ id: text, severity: text, summary: text })),
    referred: listOf(text),
    to_rule: listOf(text),
    outvoted: listOf(record({ severity: text, summary: text })),
  });
  if (!tally.referred?.length) return tally;
  const secondOpinion = await hire('pan-meta-reviewer', number);
  return { ...tally, second_opinion: await secondOpinion(`Give a second opinion on phase ${number}`) };
}
