import { appendToLedger } from '@pan/findings';
import { createRepo } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { openProject, verifyPlanSet } from '@pan/workflow';

// A project and a scripted blackbox, for the states and sizes that a real run takes too long to reach.

const RUN = '20270102-2200';
const BRANCH = 'pan/autodev-1';
export const testOf = (n, name = 'works') => `test/p${n}.test.js::${name}`;
export const keyOf = (n) => `${String(n).padStart(2, '0')}-part`;
export const planFile = (n) => `.planning/phases/${keyOf(n)}/${keyOf(n).slice(0, 2)}-01-plan.md`;

const plan = (n, words) => `---
phase: ${keyOf(n)}
plan: "01"
wave: 1
depends_on: []
autonomous: true
requirements: [REQ-${n}]
files_modified: [src/p${n}.js]
must_haves:
  truths:
    - { truth: ${JSON.stringify(words)}, test: "${testOf(n)}" }
    - { truth: It keeps the old data, test: "${testOf(n, 'keeps')}" }
---
<objective>Build part ${n}, with its tests.</objective>
<tasks><task type="auto"><name>Build</name><files>src/p${n}.js</files><action>Build it.</action><verify>node --test</verify><done>Built.</done></task></tasks>
`;

/** `gates` has, for each phase, the reasons of each attempt at the gate. `words` stands wherever an agent could write. */
export async function scriptedRun(gates, { stop = 'complete', words = 'It works', model = 'gpt-6-sol' } = {}) {
  const numbers = gates.map((_, index) => index + 1);
  const isPassed = (n) => gates[n - 1].at(-1)?.length === 0;
  const lines = (line) => numbers.map(line).join('\n');
  const repo = createRepo({
    '.planning/roadmap.md': `# Roadmap\n\n## Phases\n\n${lines((n) => `- [${isPassed(n) ? 'x' : ' '}] **Phase ${n}: Part**`)}\n\n## Phase Details\n\n${lines((n) => `### Phase ${n}: Part\n**Goal:** A buyer can use part ${n}\n**Requirements:** REQ-${n}\n`)}`,
    '.planning/requirements.md': `# Requirements\n\n${lines((n) => `- [ ] **REQ-${n}**: Part ${n} is there\n  - WHEN it is used THE SYSTEM SHALL answer`)}\n`,
    '.planning/autodev/.gitignore': '*\n',
  });
  const project = await openProject({ cwd: repo.root });
  const { planning } = project;
  repo.git('switch', '--quiet', '--create', BRANCH);
  let [head, clock, id] = [repo.git('rev-parse', 'HEAD'), Date.now() + 60_000, 0];
  const now = () => new Date(clock).toJSON();
  const start = { type: 'run-started', run: RUN, source: 'phases', host: 'codex', branch: BRANCH, base: head };
  const events = [{ ...start, limits: { max_usd: 200 }, at: now() }];

  const unit = async (phase, step, attempt, outcome, report) => {
    const started = { id: ++id, phase: `${phase}`, step, attempt, started_at: now(), start_commit: head };
    events.push({ type: 'unit-started', ...started, at: now() });
    clock += step === 'gate' ? 21_000 : 240_000;
    if (step === 'execute') head = repo.commit(`feat(${phase}): ${words}`, { [`src/p${phase}.js`]: `// ${attempt}\n` });
    const finished = { ...started, ended_at: now(), end_commit: head, ...outcome };
    events.push({ type: 'unit-finished', unit: finished, report, at: now() });
    if (step === 'gate') return;
    const tokens = { input: 50_000, output: step === 'plan' ? 20_000 : 80_000, cache_read: 500_000, cache_write: 0 };
    const usage = {
      session: `s${id}`,
      at: now(),
      agent: step === 'plan' ? 'pan-planner' : 'pan-executor',
      requests: 9,
    };
    await CostLedger.of(planning).book('codex', [{ ...usage, model, tokens }], {
      run: RUN,
      unit: id,
      phase: `${phase}`,
      step,
    });
  };

  for (const n of numbers.filter((number) => gates[number - 1].length > 0)) {
    repo.write({ [planFile(n)]: plan(n, words), [planFile(n).replace('-plan', '-summary')]: 'Built.\n' });
    await verifyPlanSet(planning, `${n}`);
    await unit(n, 'plan', 1, { ok: true, said: words });
    for (const [index, reasons] of gates[n - 1].entries()) {
      await unit(n, 'execute', index + 1, { ok: true, said: words });
      const ok = reasons.length === 0;
      const status = (code) => (reasons.some((reason) => reason.code === code) ? 'failed' : 'passed');
      const requirements = { status: status('requirement_untested'), evidence: '2 truths shown by a passing test.' };
      const facts = { tests: { status: status('tests_failed'), evidence: '14 tests ran.' }, requirements };
      const report = { ok, reasons, warnings: [], accepted: [], facts, verdict: ok ? 'passed' : 'gaps_found' };
      await unit(n, 'gate', index + 1, { ok, reasons }, report);
    }
    if (isPassed(n)) await appendToLedger(planning.dir, [{ type: 'completion', phase: keyOf(n), tree: {} }]);
  }
  if (stop)
    events.push({ type: 'run-stopped', stop_reason: stop, message: 'The gate refused the phase 3 times.', at: now() });
  repo.write({ [`.planning/autodev/${RUN}/blackbox.jsonl`]: events.map((event) => JSON.stringify(event)).join('\n') });
  return { repo, project };
}
