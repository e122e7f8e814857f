import type { LedgerEvent } from '@pan/findings';
import { count } from '@pan/page/words';
import { defineVerb, type VerbContext } from '../../verb.ts';
import { toShow } from '../planning/open.ts';
import { columns, oneLine, paragraphs, titled } from '../text.ts';
import { findingRows, type Shown, shown } from './output.ts';

export const FINDING = { id: { summary: "The finding's id, or its start" } } as const;
const ONE_PHASE = { phase: { type: 'string', value: 'N', summary: 'Only those of this phase' } } as const;

async function readFindings(context: VerbContext, phase: string | undefined): Promise<Shown[]> {
  const [{ planning }, { bySeverity, findingsIn, readLedger }] = await Promise.all([
    toShow(context),
    import('@pan/findings'),
  ]);
  const ledger = await readLedger(planning.dir);
  if (phase === undefined) return findingsIn(ledger).sort(bySeverity).map(shown);
  const { findingsOfPhase } = await import('@pan/workflow/steps');
  return findingsOfPhase(planning, planning.listing(phase), ledger).map(shown);
}

export const findingsList = defineVerb({
  name: 'findings list',
  summary: 'List findings, the gravest first',
  flags: {
    ...ONE_PHASE,
    status: {
      type: 'string',
      choices: ['open', 'fixed', 'dismissed', 'deferred', 'decision'],
      summary: 'Only those with this status',
    },
  },
  readOnly: true,
  async run({ phase, status }, context) {
    return { findings: (await readFindings(context, phase)).filter((one) => one.status === (status ?? one.status)) };
  },
  text: ({ findings }) => findingRows(findings) || 'No findings.',
});

export const findingsShow = defineVerb({
  name: 'findings show',
  summary: 'Show a finding with its evidence and its history',
  args: FINDING,
  readOnly: true,
  async run({ id }, context) {
    const [{ planning }, { findingNamed, findingsIn, readLedger }] = await Promise.all([
      toShow(context),
      import('@pan/findings'),
    ]);
    const ledger = await readLedger(planning.dir);
    const finding = shown(findingNamed(findingsIn(ledger), id));
    return {
      ...finding,
      history: ledger.filter((event) => 'id' in event && [finding.id, ...(finding.aliases ?? [])].includes(event.id)),
    };
  },
  text: ({ history, ...finding }) =>
    paragraphs(
      findingRows([finding]),
      oneLine(
        `${finding.class}${finding.symbol ? ` in ${finding.symbol}` : ''}, ${finding.proof}. ${finding.evidence ?? ''}`,
      ),
      columns(history.map((event) => [event.at.slice(0, 16).replace('T', ' '), oneLine(whatHappened(event))])),
    ),
});

function whatHappened(event: LedgerEvent): string {
  if (event.type === 'finding')
    return `${event.agent} reported it as ${event.downgraded?.from ?? event.severity}: ${event.summary}`;
  if (event.type === 'resolution' && event.unproven)
    return `${event.agent} answered resolved, which did not stand. ${event.unproven}`;
  if (event.type === 'resolution') return `${event.agent} answered ${event.status}. ${event.evidence ?? ''}`;
  if (event.type === 'disposition') return `${event.by ?? 'A person'} marked it ${event.status}: ${event.reason}`;
  return event.type === 'proof' ? `${event.test}: ${event.outcome}` : event.type;
}

export const findingsDebt = defineVerb({
  name: 'findings debt',
  summary: 'List what is known and not mended: deferred findings and open ones',
  flags: ONE_PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const all = await readFindings(context, phase);
    return { findings: all.filter(({ status }) => status === 'deferred' || status === 'open') };
  },
  text({ findings }) {
    const group = (status: string): string => {
      const some = findings.filter((one) => one.status === status);
      return titled(`${count(some, `${status} finding`)}:`, findingRows(some));
    };
    return paragraphs(group('deferred'), group('open')) || 'No debt.';
  },
});

export const findingsSuppressions = defineVerb({
  name: 'findings suppressions',
  summary: 'List what dismissals have taught, file by file',
  readOnly: true,
  async run(_, context) {
    const [{ planning }, { codeIn, findingsIn, readLedger, suppressionsOf }] = await Promise.all([
      toShow(context),
      import('@pan/findings'),
    ]);
    return { suppressions: suppressionsOf(findingsIn(await readLedger(planning.dir)), codeIn(planning.root)) };
  },
  text: ({ suppressions }) =>
    paragraphs(
      ...suppressions.map((one) =>
        titled(
          oneLine(`${one.file}: ${one.class}, ${one.status}`),
          one.dismissals.map(({ id, summary, reason }) => `  ${id}  ${oneLine(`${summary} (${reason})`)}`).join('\n'),
        ),
      ),
    ) || 'No suppressions.',
});
