import { basename } from 'node:path';
import type { Files } from '@pan/harness';
import { type Phase, type Plan, type Shape, upTo } from './shape.ts';

const AN_HOUR_AGO = new Date(Date.now() - 3_600_000).toISOString();

/** What gathers in a planning folder as a project goes on. */
export function records(shape: Shape): Files {
  const { perPhase, words } = shape;
  const todos = perPhase(0.5).map((index) => [
    `.planning/todos/pending/todo-${index}.md`,
    `---\ntitle: Round the ${words(`todo ${index}`, 3)}\narea: cart\n---\n`,
  ]);
  const fixes = perPhase(0.5).map((index) => [
    `.planning/debug/resolved/bug-${index}.md`,
    `---\nstatus: resolved\ntrigger: The ${words(`bug ${index}`, 4)} crashes\n---\n\n## Resolution\n\nroot_cause: A null\nfix: A check\n`,
  ]);
  const lessons = perPhase(4).map(
    (index) => `- ${AN_HOUR_AGO.slice(0, 10)}: Mind the ${words(`lesson ${index}`, 9)}\n`,
  );
  const denial = { at: AN_HOUR_AGO, type: 'denied', host: 'claude', agent: 'pan-executor', why: 'That is a record.' };
  return {
    ...Object.fromEntries([...todos, ...fixes]),
    '.planning/findings.jsonl': ledger(perPhase(20).length, shape),
    '.planning/memory/pan-executor.md': `---\nagent: pan-executor\n---\n\n## Entries\n\n${lessons.join('')}`,
    '.planning/optimization/.gitignore': '*\n',
    '.planning/optimization/traces/newer.jsonl': jsonl(
      perPhase(10).map((index) => ({ ...denial, session: `s${index >> 3}`, what: words(`denial ${index}`, 4) })),
    ),
  };
}

/** Findings of the finished phases. Of every five events, two open one, one reports one again and two resolve them. */
export function ledger(events: number, { phases, words }: Shape): string {
  const plans = phases.flatMap((phase) => (phase.isDone ? phase.plans.map((plan) => ({ phase, plan })) : []));
  const eventAt = (index: number): object => {
    const finding = 2 * Math.floor(index / 5) + Number([1, 2, 4].includes(index % 5));
    const { phase, plan } = plans[finding % plans.length] as { phase: Phase; plan: Plan };
    const head = {
      v: 1,
      at: new Date(index * 1000).toISOString(),
      batch: index.toString(36),
      phase: basename(phase.folder),
      agent: 'pan-reviewer',
      id: `f-${finding.toString(16).padStart(8, '0')}`,
    };
    if (index % 5 > 2) return { ...head, type: 'resolution', status: 'resolved', evidence: 'It rounds now' };
    const seen = { content: '0123456789ab', quoted: ['returnamount+'], knew: index % 5 < 2 ? finding : undefined };
    return { ...head, type: 'finding', ...claim(plan, words(`finding ${finding}`, 5)), ...seen };
  };
  return jsonl(upTo(events).map(eventAt));
}

/** A reviewer's report with a finding for each plan, none of which holds the phase back. */
export function review({ plans }: Phase): string {
  const findings = plans.map((plan) => claim(plan, 'amount'));
  const block = { agent: 'pan-reviewer', verdict: 'pass_with_warnings', findings };
  return `\`\`\`pan-verdict\n${JSON.stringify(block, null, 2)}\n\`\`\`\n`;
}

/** Claude Code's records of a project's sessions, by their paths in the home folder. */
export function transcripts(cwd: string, { perPhase, draw }: Shape): Files {
  const head = { timestamp: AN_HOUR_AGO, cwd };
  const output = { type: 'user', ...head, message: { content: [{ type: 'tool_result', content: 'x'.repeat(4000) }] } };
  const session = (id: number): string =>
    jsonl(
      upTo(100).flatMap((turn) => {
        const usage = { input_tokens: 10, output_tokens: draw(`${id} ${turn}`, 400), cache_read_input_tokens: 50_000 };
        return [
          { type: 'assistant', ...head, message: { id: `${id}-${turn}`, model: 'claude-opus-5-6', usage } },
          output,
        ];
      }),
    );
  const folder = `.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`;
  return Object.fromEntries(perPhase(0.5).map((id) => [`${folder}/${id}.jsonl`, session(id)]));
}

function claim({ source, symbol }: Plan, subject: string): object {
  const summary = `The ${subject} is not rounded`;
  return { class: 'logic', severity: 'medium', file: source, line: 3, symbol, summary, evidence: '`return amount +`' };
}

export function jsonl(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
