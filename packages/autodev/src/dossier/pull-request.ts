import { type Inline, type Markdown, md, mdTable } from '@pan/page';
import { formatBill } from '@pan/usage';
import type { PhaseAccount } from './account/phase.ts';
import type { Dossier } from './dossier.ts';
import { headlineOf, leadOf } from './run-page.ts';
import { clip, HEADINGS, labelOf, proofOf, RESULTS, SCRIPTED, STATES, titleOf } from './wording.ts';

// GitHub refuses a longer body.
const MAX_LENGTH = 65_536;
const MAX_TEXT = 300;

/** The longest version that a pull request takes. Lists are cut short, and say so. */
export function pullRequestBody(dossier: Dossier): string {
  for (let longest = 256; ; longest >>= 1) {
    const body = String(bodyOf(dossier, longest));
    if (body.length <= MAX_LENGTH || longest === 0) return body;
  }
}

function bodyOf(dossier: Dossier, longest: number): Markdown {
  const { phases, needs, rulings, story, cost, isScripted, run, host } = dossier;
  const heading = HEADINGS[dossier.noun];
  const more = (items: readonly unknown[]): Inline =>
    items.length > longest && md`\n${items.length - longest} more are on the dossier's page.\n`;
  const bullets = (items: readonly Inline[]): Inline =>
    items.length > 0 && [items.slice(0, longest).map((item) => md`- ${item}\n`), more(items)];
  const grid = (headings: string[], rows: Inline[][]): Inline =>
    rows.length > 0 && [mdTable(headings, rows.slice(0, longest)), more(rows)];
  const { proven, total } = proofOf(phases);
  const price = isScripted ? 'none' : cost.agents.length > 0 ? formatBill(cost.total) : 'not reported';

  const waiting = needs.map(({ text, phase, items = [] }) => [
    phase && md`**${labelOf(phase)}:** `,
    short(text.replaceAll('`', '')),
    items.slice(0, 5).map((item) => md`\n  - ${short(item)}`),
    items.length > 5 && md`\n  - and ${items.length - 5} more`,
  ]);
  const ruled = rulings.map(({ phase, kind, what, reason, by }) => [
    md`**Phase ${phase}, ${kind}${by && md` by ${by}`}:** ${short(what)}`,
    reason && md` (“${short(reason)}”)`,
  ]);
  const findings = phases.flatMap(({ findings: own }) =>
    own.map(({ status, severity, summary, file }) => [status, severity, file, short(summary)]),
  );
  const refusals = story
    .filter(({ isRefusal }) => isRefusal)
    .flatMap(({ phase, attempt, reasons = [] }) => reasons.map(({ message }) => [phase, attempt, short(message)]));
  const shares = [
    ...cost.agents.map((one) => ['agent', one.name, formatBill(one)]),
    ...cost.models.map((one) => ['model', one.name, formatBill(one)]),
  ];

  return md`## ${headlineOf(dossier)}

${short(leadOf(dossier).replaceAll('`', ''))}${isScripted && md` **${SCRIPTED}**`}

**Requirements proven by a test:** ${proven} of ${total} · **Needs you:** ${needs.length || 'nothing'} · **Cost:** ${price}
${part('Needs you', bullets(waiting))}${part(`${heading}s`, grid([heading, 'State', 'Proven', 'Commits', 'Cost'], phases.map(phaseRow)))}${part('Ruled by people', bullets(ruled))}${[
  fold('From requirement to test', grid(['Requirement', 'Plan', 'Test', 'Result'], phases.flatMap(evidenceRows))),
  fold('Findings', grid(['Status', 'Severity', 'File', 'Finding'], findings)),
  fold('Refusals on the way', grid([heading, 'Attempt', 'Reason'], refusals)),
  fold('Cost', grid(['By', 'Name', 'Cost'], shares)),
]}
<sub>PAN's record of run ${run} (${host}). Results and figures were measured by code.</sub>
`;
}

function phaseRow(phase: PhaseAccount): Inline[] {
  const { proven, total } = proofOf([phase]);
  const { state, commits, bill } = phase;
  const cost = (bill.usd > 0 || bill.unpriced.length > 0) && formatBill(bill);
  return [short(titleOf(phase)), STATES[state][0], total > 0 && `${proven} of ${total}`, commits.length, cost];
}

function evidenceRows({ requirements, otherTruths }: PhaseAccount): Inline[][] {
  const rows = requirements.flatMap(({ id, text = '', truths, criteria, result }) => {
    const name = md`**${id}** ${short(text)}`;
    if (truths.length === 0) return [[name, '', 'none', RESULTS[result][0]]];
    const untested = criteria.filter((criterion) => criterion.truths.length === 0);
    return [
      ...truths.map((truth, index) => [
        index === 0 ? name : id,
        truth.plan,
        short(truth.test ?? 'none'),
        RESULTS[truth.result][0],
      ]),
      ...untested.map((criterion) => [
        md`${criterion.id} ${short(criterion.text)}`,
        '',
        'none',
        RESULTS.not_checked[0],
      ]),
    ];
  });
  return [
    ...rows,
    ...otherTruths.map(({ truth, plan, test, result }) => [
      short(truth),
      plan,
      short(test ?? 'none'),
      RESULTS[result][0],
    ]),
  ];
}

function part(title: string, body: Inline): Inline {
  return body && md`\n### ${title}\n\n${body}`;
}

function fold(title: string, body: Inline): Inline {
  return body && md`\n<details><summary>${title}</summary>\n\n${body}\n</details>\n`;
}

function short(text: string): string {
  return clip(text, MAX_TEXT);
}
