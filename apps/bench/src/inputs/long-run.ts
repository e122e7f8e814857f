import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

type Files = Record<string, string>;

const PLANS_PER_PHASE = 3;
const FINDINGS_PER_PHASE = 10;
const LEDGER = '.planning/findings.jsonl';
const RUN = '20270102-220000-000';
const BRANCH = 'pan/autodev-start';

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
const pad = (number: number): string => String(number).padStart(2, '0');
const keyOf = (phase: number): string => `${pad(phase)}-feature-${phase}`;
const idsOf = (phase: number): string[] => upTo(PLANS_PER_PHASE).map((plan) => `${pad(phase)}-${pad(plan)}`);
const jsonl = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const timeOf = (step: number): string => new Date(Date.UTC(2026, 0, 1, 0, step)).toISOString();

/**
 * Writes a repository as an unattended run leaves it: on a branch, every phase but the last is planned, built, reviewed,
 * verified and complete, a commit each. The last waits for its gate, and it alone has tests, so that PAN is what is timed.
 */
export function writeLongRun(root: string, phases: number): void {
  const manifest = '{ "type": "module", "scripts": { "test": "node --test" } }\n';
  const config = '{ "workflow": { "mutation_gate": "off" } }\n';
  const commits = [commit('main', { 'package.json': manifest, '.planning/config.json': config, ...ticked(phases, 0) })];
  const events: object[] = [];
  const recorded = (...entries: object[]): Files => {
    events.push(
      ...entries.map((entry) => ({ v: 1, at: timeOf(commits.length), batch: `${commits.length}`, ...entry })),
    );
    return { [LEDGER]: jsonl(events) };
  };
  commits.push(`reset refs/heads/${BRANCH}\nfrom refs/heads/main\n`);
  for (const number of upTo(phases)) {
    const [phase, isLast] = [keyOf(number), number === phases];
    const add = (files: Files): number => commits.push(commit(BRANCH, files));
    add(Object.fromEntries(idsOf(number).map((id) => [`.planning/phases/${phase}/${id}-plan.md`, plan(number, id)])));
    for (const id of idsOf(number)) add(work(number, id, isLast));
    add(recorded(...findings(number), { type: 'review', phase, agent: 'pan-reviewer', verdict: 'pass', declined: [] }));
    add({ [`.planning/phases/${phase}/${pad(number)}-verification.md`]: '---\nstatus: passed\n---\n' });
    const tree = { commit: null, digest: '', uncommitted: {} };
    if (!isLast) add({ ...recorded({ type: 'completion', phase, tree }), ...ticked(phases, number) });
  }
  const git = (args: string, input?: string): string =>
    execFileSync('git', args.split(' '), { cwd: root, input, encoding: 'utf8' });
  git('init --quiet --initial-branch=main');
  git('fast-import --quiet', commits.join(''));
  git(`checkout --quiet --force ${BRANCH}`);
  writeRun(root, git('rev-list --reverse HEAD').split('\n'), phases);
}

function commit(branch: string, files: Files): string {
  const blobs = Object.entries(files).map(
    ([path, text]) => `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
  );
  return `commit refs/heads/${branch}\ncommitter Bench <bench@example.com> 1767225600 +0000\ndata 4\nWork\n${blobs.join('')}`;
}

function ticked(phases: number, done: number): Files {
  const each = (line: (number: number, box: string) => string): string =>
    upTo(phases)
      .map((number) => line(number, number <= done ? '- [x]' : '- [ ]'))
      .join('\n');
  return {
    '.planning/roadmap.md': `# Roadmap\n\n${each((n, box) => `${box} **Phase ${n}: Feature ${n}**`)}\n\n${each(
      (n) => `### Phase ${n}: Feature ${n}\n**Goal:** A buyer can use feature ${n}\n**Requirements:** REQ-${n}\n`,
    )}`,
    '.planning/requirements.md': `${each((n, box) => `${box} **REQ-${n}**: Feature ${n} works`)}\n`,
  };
}

function plan(phase: number, id: string): string {
  return `---
wave: 1
requirements: [REQ-${phase}]
files_modified: [src/${id}.js, test/${id}.test.js]
must_haves:
  truths:
    - { truth: Part ${id} doubles, test: "test/${id}.test.js::doubles" }
---
<objective>${'Write the part, and a test for each of its cases. '.repeat(60)}</objective>
`;
}

function work(phase: number, id: string, isTested: boolean): Files {
  const test = `import assert from 'node:assert';
import test from 'node:test';
import { double } from '../src/${id}.js';
test('doubles', () => assert.equal(double(2), 4));
`;
  return {
    [`src/${id}.js`]: `export const double = (n) => n * 2; // Part ${id}\n`,
    [`.planning/phases/${keyOf(phase)}/${id}-summary.md`]: `---\nkey-files:\n  created: [src/${id}.js]\n---\n`,
    ...(isTested && { [`test/${id}.test.js`]: test }),
  };
}

function findings(phase: number): object[] {
  return upTo(FINDINGS_PER_PHASE).map((index) => ({
    type: 'finding',
    phase: keyOf(phase),
    id: `f-${phase}-${index}`,
    agent: 'pan-reviewer',
    class: 'style',
    severity: 'low',
    file: `src/${idsOf(phase)[0]}.js`,
    summary: `Name ${index} does not say what it holds`,
  }));
}

/** The run's record: a unit for each commit after the first. */
function writeRun(root: string, [base, ...commits]: string[], phases: number): void {
  const steps = ['plan', ...upTo(PLANS_PER_PHASE).map(() => 'execute'), 'verify', 'verify', 'gate'];
  const units = commits.filter(Boolean).flatMap((end_commit, index) => {
    const [phase, at] = [`${Math.min(phases, 1 + Math.floor(index / steps.length))}`, timeOf(index)];
    const start = { id: index + 1, phase, step: steps[index % steps.length], attempt: 1, started_at: at };
    const unit = { ...start, ok: true, ended_at: at, end_commit, cost_usd: 1 };
    return [
      { type: 'unit-started', at, ...start },
      { type: 'unit-finished', at, unit },
    ];
  });
  const start = { type: 'run-started', at: timeOf(0), run: RUN, source: 'phases', host: 'scripted', branch: BRANCH };
  mkdirSync(join(root, '.planning/autodev', RUN), { recursive: true });
  writeFileSync(join(root, '.planning/autodev/.gitignore'), '*\n');
  const events = [{ ...start, base, limits: { max_usd: 50 } }, ...units];
  writeFileSync(join(root, '.planning/autodev', RUN, 'blackbox.jsonl'), jsonl(events));
}
