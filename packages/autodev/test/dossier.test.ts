import { readFileSync } from 'node:fs';
import { appendToLedger } from '@pan/findings';
import { createRepo } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { approvePhase, completePhase, openProject } from '@pan/workflow';
import { describe, expect, test, vi } from 'vitest';
import { statusPage, writeDossier } from '../src/dossier/index.ts';
import { built, planned, run, START, scripted, verified } from './scripted.ts';
import { keyOf, planFile, scriptedRun, testOf } from './scripted-run.ts';

const PASSED = [];
const unmet = (n, message = 'It rests on a test that failed.') => [
  { code: 'requirement_untested', test: testOf(n, 'keeps'), message, fix: '' },
];
const textOf = (markup) => markup.replace(/<style>.*<\/style>|<.*?>/gs, ' ').replace(/\s+/g, ' ');

async function dossierOf(project) {
  const written = await writeDossier(project);
  const page = readFileSync(written.html, 'utf8');
  return { ...written, page, text: textOf(page), body: readFileSync(written.pr_body, 'utf8') };
}

test('a run that failed says what is done, what needs a person and what it cost', async () => {
  const { repo, project } = await scriptedRun([[unmet(1), PASSED], [unmet(2), unmet(2)], []], { stop: 'breaker' });
  const { body, text } = await dossierOf(project);
  await expect(body).toMatchFileSnapshot('recorded/pull-request.md');
  expect(text).toMatch(/Phases complete 1 of 3 Requirements 1 of 3 .* Needs you 1 thing Cost \$4\.80/);
  const [second] = repo.git('log', '--format=%h', '--abbrev=7').split('\n');
  expect(text).toMatch(new RegExp(`Phase 2: Part .* It works passed .* old data failed .* ${second} .* Phase 3: Part`));
  expect(repo.git('status', '--porcelain', '--', '.planning/autodev', '.planning/metrics')).toBe('');
});

test('a real run with plans side by side waits for a person, and shows their approval afterwards', async () => {
  const repo = createRepo(START);
  const [report] = Object.keys(verified());
  const check = '---\nstatus: human_needed\nhuman_verification:\n  - test: Look at the page\n---\n';
  const plans = { ...planned('01'), ...planned('02') };
  const host = scripted({
    plan: [{ files: plans }],
    verify: [{ files: { [report]: check } }],
    exec: [{ files: { ...built('01'), ...built('02') } }],
  });
  const { cost_usd } = await run(repo, { ...host, name: 'claude' });
  const project = await openProject({ cwd: repo.root });

  const { text, body } = await dossierOf(project);
  expect(text).toMatch(/Stopped for a person .* Check what only a person can, then approve it\. Look at the page/);
  expect(text).toContain(`Cost $${cost_usd}.00 of a cap`);
  expect(body).toMatch(/01-01 \| m01\.test\.js::doubles \| passed.*01-02 \| m02\.test\.js::doubles \| passed/s);
  for (const commit of repo.git('log', '--format=%h', '--abbrev=7', 'main..').split('\n'))
    expect(text).toContain(commit);

  await approvePhase(project, '1', 'It looks right');
  await completePhase(project, '1');
  expect((await dossierOf(project)).text).toMatch(
    /Phase 1 \(Sums\) is complete .* A person completed the rest.* Needs you Nothing .* approved .* It looks right/,
  );
});

test('a secret in a plan or a commit message reaches neither file', async () => {
  vi.stubEnv('SHOP_TOKEN', 'correct-horse-battery');
  const { project } = await scriptedRun([[PASSED]], { words: 'Log in with correct-horse-battery' });
  const { page, body } = await dossierOf(project).finally(() => vi.unstubAllEnvs());
  expect(page).toContain('Log in with [redacted]');
  expect(page + body).not.toContain('correct-horse');
});

describe('nothing is shown as proven that the gate did not see', () => {
  test('in a plan that was edited afterwards', async () => {
    const { repo, project } = await scriptedRun([[PASSED]]);
    expect((await dossierOf(project)).body).toContain('by a test:** 1 of 1 · **Needs you:** nothing');
    repo.write({ [planFile(1)]: repo.read(planFile(1)).replace('::keeps', '::never ran') });
    const { body } = await dossierOf(project);
    expect(body).toContain('by a test:** 0 of 1');
    expect(body).toContain('Plans were edited after the gate ran.');
  });

  test('in a commit that came after the run', async () => {
    const { repo, project } = await scriptedRun([[PASSED]]);
    repo.commit('Sneak in a change', { 'src/p1.js': 'broken' });
    expect((await dossierOf(project)).text).toMatch(/nothing here speaks for these commits\. \w{7} Sneak in a change/);
  });

  test('in a phase that somebody only ticked', async () => {
    const { repo, project } = await scriptedRun([[unmet(1)]]);
    repo.write({ '.planning/roadmap.md': repo.read('.planning/roadmap.md').replace('[ ]', '[x]') });
    expect(textOf(await statusPage(project.planning))).toMatch(/Requirements 0 of 1 .* ticked, no gate on record/);
  });
});

test("people's rulings are on both pages and in the pull request", async () => {
  const { project } = await scriptedRun([[PASSED], [PASSED]]);
  const phase = keyOf(2);
  await appendToLedger(project.planning.dir, [
    {
      type: 'finding',
      phase,
      id: 'f1',
      agent: 'pan-reviewer',
      class: 'logic',
      severity: 'high',
      summary: 'Rounds down',
    },
    { type: 'disposition', phase, id: 'f1', status: 'deferred', reason: 'Not before spring' },
    { type: 'approval', phase, reason: 'Seen on staging', reports: '', tree: {}, plans: {} },
    { type: 'acceptance', phase, accept: ['test/old.test.js'], lifted: [] },
    { type: 'override', phase, reason: 'The sandbox is down', refused: ['tests_failed'] },
    { type: 'completion', phase, tree: {} },
    {
      type: 'confirmation',
      phase: '',
      action: 'merge',
      summary: 'Into main',
      by: 'A',
      commit: 'c',
      phases: [phase],
      accept: [],
    },
  ]);
  const { text, body, headline } = await dossierOf(project);
  for (const shown of [text, body, textOf(await statusPage(project.planning))]) {
    expect(shown).toMatch(
      /Ruled by people.*Rounds down.*spring.*staging.*test\/old\.test\.js.*sandbox is down.*Into main/s,
    );
    expect(shown).toMatch(/Requirements 1 of 2|by a test:\*\* 1 of 2/);
  }
  expect(headline).toBe('Both phases are complete, 1 by force');
});

test("agents' text stays text", async () => {
  const words = '</details><img src=x onerror=a()> ![a](https://example.com/a) @everyone closes #1 | `';
  const { project } = await scriptedRun([[unmet(1, words)]], { words, model: words, stop: 'breaker' });
  const { page, body } = await dossierOf(project);
  for (const markup of [page, await statusPage(project.planning)]) {
    expect(markup).toContain('&#60;img src=x');
    expect(markup).not.toMatch(/<img|<script|href="(?!#)/);
  }
  expect(body).toContain('`@everyone`');
  expect(body.replace(/`.*?`/g, '')).not.toMatch(/(?<!\\)<img|@|https:|(?<!&)#1/);
});

test('a cost without a price is not free, and a cleared ledger does not make it so', async () => {
  const { project } = await scriptedRun([[PASSED]], { model: 'in-house' });
  expect((await dossierOf(project)).text).toMatch(/Cost unpriced .* leaves out in-house/);
  await CostLedger.of(project.planning).clear();
  expect((await dossierOf(project)).text).toContain('Cost Not reported');
});

test('a run with no end says so', async () => {
  const { project } = await scriptedRun([[PASSED], []], { stop: null });
  expect(await dossierOf(project)).toMatchObject({ stop_reason: null, headline: 'Still running, or killed' });
});

test('a long run folds what went well, links only to what exists, and fits a pull request', async () => {
  const many = Array.from({ length: 400 }, (_, n) => unmet(8, `${n} ${'long '.repeat(100)}`)).flat();
  const { project } = await scriptedRun([...Array(7).fill([PASSED]), [many]], { stop: 'breaker' });
  const { page, text, body } = await dossierOf(project);
  expect(text).toContain('Phases 1 to 7 7 complete');
  for (const [, id] of page.matchAll(/href="#(.*?)"/g)) expect(page).toContain(`id="${id}"`);
  expect(body.length).toBeLessThanOrEqual(65_536);
  expect(body).toMatch(/\d+ more are on the dossier's page/);
});
