import { blocks, type Finding } from '@pan/findings';
import type { Fact } from '@pan/gates/reporting';
import { badge, type Content, code, details, fields, type Html, html, list, muted, note, quote } from '@pan/page';
import { count, placeOf } from '@pan/page/words';
import type { TracedRequirement, TracedTruth } from '@pan/planning';
import { formatBill } from '@pan/usage';
import type { PhaseAccount } from '../account/phase.ts';
import { clip, dayAndTime, labelOf, proofOf, RESULTS, STATES, titleOf } from '../wording.ts';
import { prose, reasonList, shortList } from './reasons.ts';

/** One line, which opens to the phase's whole chain of evidence. */
export function phaseCard(phase: PhaseAccount, open: boolean): Html {
  const { proven, total } = proofOf([phase]);
  const isPaid = phase.bill.usd > 0 || phase.bill.unpriced.length > 0;
  const figures = [
    total > 0 && (proven > 0 || phase.gate ? `${proven} of ${total} proven` : count(total, 'requirement')),
    isPaid && formatBill(phase.bill),
  ];
  const summary = html`<strong>${titleOf(phase)}</strong>${muted(figures.filter(Boolean).join(' · '))}${badge(...STATES[phase.state])}`;
  const body = fields({
    Goal: phase.goal,
    Requirements: list([...phase.requirements.map(requirement), ...phase.otherTruths.map(truth)]),
    Plans: list(phase.plans.map(plan)),
    Commits: shortList(phase.commits.map(({ id, subject }) => html`${muted(code(id.slice(0, 7)))} ${subject}`)),
    Verdict: verdict(phase),
    Warnings: reasonList(phase.gate?.report.warnings ?? []),
    Findings: shortList(phase.findings.map(finding)),
    "Builder's doubts": shortList(phase.concerns.map(({ text }) => quote(text))),
  });
  return details(summary, body, { name: labelOf(phase.number), open });
}

function requirement({ id, text, criteria, truths, result }: TracedRequirement): Html {
  const untested = criteria.filter((criterion) => criterion.truths.length === 0 && truths.length > 0);
  return html`<strong>${id}</strong> ${text} ${truths.length === 0 && badge(...RESULTS[result])}
${criteria.map((criterion) => note([criterion.text, untested.includes(criterion) && html` ${badge('no test', 'warn')}`]))}
${list(truths.map(truth), { indented: true })}`;
}

function truth({ truth: text, test, plan: id, result }: TracedTruth): Html {
  return html`${text} ${badge(...RESULTS[result])}${note(html`Plan ${id} · ${test ? code(test) : 'names no test'}`)}`;
}

function plan({ id, objective = '', isBuilt, problem }: PhaseAccount['plans'][number]): Html {
  return html`${muted(code(id))} ${clip(objective.trim(), 240)} ${!isBuilt && badge('not built')}${note(problem)}`;
}

function verdict({ gate, completedAt, state, verification, reviews }: PhaseAccount): Content {
  const facts = Object.entries(gate?.report.facts ?? {});
  const passed = facts.filter(([, { status }]) => status === 'passed').length;
  const applicable = facts.filter(([, { status }]) => status !== 'not_applicable').length;
  const opinions = [
    verification?.status && `the verifier said ${verification.status}`,
    ...reviews.map(({ agent, verdict: said }) => `${agent} said ${said}`),
  ].filter(Boolean);
  const byWhom = state === 'forced' ? 'A person completed it against the gate' : 'The gate passed it';
  return [
    gate
      ? html`The gate <strong>${gate.report.ok ? 'passed' : 'refused'}</strong> it on ${dayAndTime(gate.at)}.`
      : completedAt && `${byWhom} on ${dayAndTime(completedAt)}.`,
    opinions.length > 0 && note(`In the agents' opinion: ${opinions.join('; ').replaceAll('_', ' ')}.`),
    gate && list(gate.report.reasons.length > 0 ? [reasonList(gate.report.reasons)] : [], { indented: true }),
    facts.length > 0 && details(`${passed} of ${count(applicable, 'check')} passed`, list(facts.map(factLine))),
  ];
}

function factLine([name, fact]: [string, Fact]): Html {
  const result = fact.status === 'not_applicable' ? badge('does not apply') : badge(...RESULTS[fact.status]);
  return html`${result} ${name} ${muted(prose('evidence' in fact ? fact.evidence : fact.reason))}`;
}

function finding(one: Finding): Html {
  const { id, status, severity, summary, proof, evidence, answer, disposition } = one;
  const tone = status === 'fixed' ? 'good' : blocks(one) ? 'bad' : status === 'open' ? 'warn' : 'plain';
  const about = [severity, proof, placeOf(one), id].filter(Boolean).join(' · ');
  const grounds = [evidence, answer && `${answer.agent}: ${answer.evidence}`].flatMap((text) =>
    text ? quote(text) : [],
  );
  return html`${summary} ${badge(status, tone)}${note(about)}
${status !== 'open' && status !== 'fixed' && disposition && quote(`${disposition.learned ? 'As ruled before' : (disposition.by ?? 'A person')}: ${disposition.reason}`)}
${grounds.length > 0 && details('Evidence', grounds)}`;
}
