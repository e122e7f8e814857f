import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { createFolder, createRepo } from '@pan/fixtures';
import { birthOf } from '@pan/runners';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PAN = here('../../dist/pan.cjs');
const INSTALLER = here('../../../installer/dist/pan-install.cjs');
const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
const SEED = Number(process.env.PAN_KILL_SEED ?? 1);

vi.setConfig({ testTimeout: 900_000 });

const ROADMAP = `- [ ] **Phase 1: One**\n- [ ] **Phase 2: Two**\n
### Phase 1: One\n**Goal:** One plan\n\n### Phase 2: Two\n**Goal:** Two plans, side by side\n`;
const FOLDERS = { 1: '.planning/phases/01-one', 2: '.planning/phases/02-two' };

function filesOf(phase, id, step) {
  return {
    [`docs/plan${phase}/${FOLDERS[phase]}/${id}-plan.md`]: `---\nfiles_modified: [m${id}.js, m${id}.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "m${id}.test.js::doubles" }\n---\n`,
    [`code/${step}/m${id}.js`]: 'export const double = (n) => n * 2;\n',
    [`code/${step}/m${id}.test.js`]: `import assert from 'node:assert';\nimport test from 'node:test';
import { double } from './m${id}.js';\ntest('doubles', () => assert.equal(double(2), 4));\n`,
    [`docs/${step}/${FOLDERS[phase]}/${id}-summary.md`]: '---\nstatus: complete\n---\n',
    [`docs/verify${phase}/${FOLDERS[phase]}/0${phase}-verification.md`]: '---\nstatus: passed\n---\n',
  };
}

function stage(ignored) {
  const project = createRepo({
    'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
    '.gitignore': ignored,
    '.planning/config.json': '{ "workflow": { "mutation_gate": "off" } }\n',
    '.planning/roadmap.md': ROADMAP,
  }).write({ 'notes.txt': 'mine' });
  const rig = createFolder({
    ...filesOf(1, '01-01', 'exec1'),
    ...filesOf(2, '02-01', 'exec202-01'),
    ...filesOf(2, '02-02', 'exec202-02'),
  });
  const [HOME, TMPDIR] = [createFolder().root, createFolder().root];
  const env = { PATH: process.env.PATH, HOME, TMPDIR };
  execFileSync('node', [INSTALLER, '--claude', '--global', '--yes'], { cwd: project.root, env });

  /** Starts the loop, and has it sent a signal at one of its points. Undefined if that killed it. */
  async function start({ at, signal, group, delay }) {
    rig.write({ points: '', loop: '' });
    rmSync(rig.path('struck'), { recursive: true, force: true });
    const strike = { KILL_AT: `${at}`, KILL_SIGNAL: signal, KILL_GROUP: group ? '-' : '', KILL_DELAY: `${delay}` };
    const loop = spawn('node', [PAN, 'autodev', 'run', '--host', 'claude', '--max-usd', '500', '--json'], {
      cwd: project.root,
      env: { ...env, ...strike, RIG: rig.root, REAL_GIT, PATH: `${here('killing')}:${env.PATH}` },
      detached: true,
    });
    rig.write({ loop: `${loop.pid}` });
    const [stdout, stderr, [, killedBy]] = await Promise.all([
      text(loop.stdout),
      text(loop.stderr),
      once(loop, 'close'),
    ]);
    return killedBy ? undefined : { ...JSON.parse(stdout), stderr };
  }
  return { project, rig, start };
}

const linesOf = (rig, file) => (rig.exists(file) ? rig.read(file).trim().split('\n') : []);
const stillRunning = (rig) =>
  linesOf(rig, 'pids')
    .map((line) => line.split(' '))
    .filter(([pid, birth]) => birthOf(Number(pid)) === birth);

/** Strikes every start until the project is complete, and says how many strikes landed. */
async function completeUnder(strikes, ignored) {
  const { project, rig, start } = stage(ignored);
  const main = project.git('rev-parse', 'main');
  let landed = 0;
  for (; ; landed++) {
    const strike = strikes.shift();
    const ended = await start(strike);
    if (ended?.stop_reason === 'complete') break;
    const why = JSON.stringify({ strike, ended });
    if (strike.signal === 'KILL') expect(ended, why).toBeUndefined();
    else if (ended) expect(ended.stop_reason, why).toBe('aborted');
    if (ended?.run) expect(stillRunning(rig), why).toEqual([]);
  }

  const log = linesOf(rig, 'log');
  const count = (word) => log.filter((line) => line.startsWith(`${word} `)).length;
  const repeated = log.filter(
    (line, at) => line.startsWith('ended') && log.includes(line.replace('ended', 'start'), at),
  );
  expect(repeated).toEqual([]);
  expect(stillRunning(rig)).toEqual([]);

  const pan = (...args) =>
    JSON.parse(
      execFileSync('node', [PAN, ...args, '--json'], {
        cwd: project.root,
        env: { PATH: process.env.PATH, HOME: rig.root },
      }),
    );
  const { run, ok } = pan('autodev', 'replay');
  const events = linesOf(project, `.planning/autodev/${run}/blackbox.jsonl`).map((line) => JSON.parse(line));
  const units = events.flatMap(({ unit }) => unit ?? []);
  const spent = units.reduce((sum, { cost_usd = 0 }) => sum + cost_usd, 0);
  expect(ok).toBe(true);
  expect(spent).toBeGreaterThanOrEqual(count('ended'));
  expect(spent).toBeLessThanOrEqual(count('ending'));
  expect(project.read('.planning/metrics/cost.jsonl').match(/"unit"/g)).toHaveLength(spent);
  expect([...new Set(units.filter(({ step, ok }) => step === 'gate' && ok).map(({ phase }) => phase))]).toEqual([
    '1',
    '2',
  ]);
  expect(units.filter(({ ok, failure }) => !ok && failure !== 'interrupted')).toEqual([]);

  expect(project.git('rev-parse', 'main')).toBe(main);
  expect(project.git('status', '--short')).toBe('?? notes.txt');
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(project.git('branch').split('\n')).toHaveLength(2);
  return landed;
}

test.skipIf(process.platform !== 'linux').each([
  ['KILL', 50, fc.boolean()],
  ['INT', 10, fc.constant(true)],
])(
  'sent %s at %i seeded points, the loop goes on with nothing repeated, forgotten or left running',
  async (signal, wanted, group) => {
    const at = fc.noBias(fc.integer({ min: 1, max: 110 }));
    const delay = fc.constantFrom(0, 0, 0.001, 0.004);
    const strikes = fc.sample(fc.record({ at, signal: fc.constant(signal), group, delay }), {
      seed: SEED,
      numRuns: 1000,
    });
    for (let [landed, round] = [0, 0]; landed < wanted; round++)
      landed += await completeUnder(strikes, round % 2 === 0 ? '' : '.planning/\n');
  },
);

test.skipIf(process.platform !== 'linux')('what a person does after a kill is left alone', async () => {
  const { project, rig, start } = stage('');
  const killAt = (at) => start({ at, signal: 'KILL', group: false, delay: 0 });
  rig.write({ 'kill-in-plan1': '' });
  expect(await killAt(10_000)).toBeUndefined();
  await vi.waitUntil(() => stillRunning(rig).length === 1, { timeout: 60_000 });
  // Its escaped child lingers, which is no sign of life. The edits have to be later than the host's last write.
  const death = Date.now();
  await vi.waitUntil(() => Date.now() > death + 50);
  const roadmap = ROADMAP.replace('One plan', 'A better goal');
  project.write({ '.planning/roadmap.md': roadmap, 'later.txt': 'mine too', '.planning/STOP': '' });
  const main = project.git('commit-tree', '-m', 'Mine', '-p', 'main', 'main^{tree}');
  project.git('update-ref', 'refs/heads/main', main);
  const { units } = await killAt(10_000);
  expect(units).toMatchObject([{ step: 'plan', failure: 'interrupted' }]);
  expect([project.read('.planning/roadmap.md'), project.git('rev-parse', 'main')]).toEqual([roadmap, main]);
  expect(stillRunning(rig)).toEqual([]);
  expect(project.git('status', '--short')).toBe('?? .planning/STOP\n?? later.txt\n?? notes.txt');
});
