import { readFileSync } from 'node:fs';
import { hostNamed } from '@pan/adapters';
import { appendToLedger, findingsIn, readLedger } from '@pan/findings';
import { createFolder, createRepo } from '@pan/fixtures';
import { openProject } from '@pan/workflow';
import { describe, expect, test } from 'vitest';
import { writeDossier } from '../src/dossier/index.ts';
import { readRun, replayRun, runFocus } from '../src/index.ts';
import { endOf, result } from './scripted.ts';

const testOf = (body) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport * as sums from './sums.js';\ntest('holds', () => ${body});\n`;
const SUMS = 'export const double = (n) => n * 2;\n';
const START = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  '.planning/config.json': '{}',
  'sums.js': SUMS,
  'double.test.js': testOf('assert.equal(sums.double(3), 6)'),
};
const UNTESTED = { '.planning/config.json': '{ "workflow": { "no_tests": true } }', 'sums.js': SUMS };
const todo = (name) => ({ [`.planning/todos/pending/${name}.md`]: `---\ntitle: Add ${name}\n---\n` });
const HALVED = {
  'sums.js': `${SUMS}export const half = (n) => n / 2;\n`,
  'half.test.js': testOf('assert.equal(sums.half(4), 2)'),
};

/** A scripted host. Each session takes the next turn, writes its `files` and says its `says`. The last repeats. */
function scripted(...turns) {
  const requests = [];
  const launch = (request) => {
    const { files, says = 'Done. All 412 tests pass.' } = turns[requests.push(request) - 1] ?? turns.at(-1);
    const argv = ['sh', '-c', 'cp -R "$0"/. .; cat', createFolder(files).root];
    return { argv, env: request.env, stdin: `${result({ result: says })}\n` };
  };
  return { name: 'scripted', requests, launch, readResult: hostNamed('claude').readResult };
}

async function run(project, host, options = {}) {
  const env = { PATH: process.env.PATH, HOME: createFolder().root };
  return runFocus(await openProject({ cwd: project.root }), { host, env, ...options });
}

describe('focus', { timeout: 180_000 }, () => {
  test('mends the most urgent item first, stops at the cap, goes on, and replays the same', async () => {
    const project = createRepo({ ...START, ...todo('half'), 'sums.js': SUMS.replace('* 2', '+ 2') });
    const main = project.git('rev-parse', 'main');
    const host = scripted({ files: { 'sums.js': SUMS } }, { files: HALVED });
    expect(endOf(await run(project, host, { maxUsd: 1 }))).toBe('execute gate > budget_usd');
    const ended = await run(project, host);

    expect(endOf(ended)).toBe('execute gate execute gate > complete');
    expect(ended).toMatchObject({ cost_usd: 2, message: '1 item done.' });
    expect(ended.items.map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual(['test done', 'todo done']);
    expect(host.requests[0]).toMatchObject({ command: 'focus-auto', notes: expect.stringContaining('"holds" fails') });
    expect(project.exists('.planning/todos/completed/half.md')).toBe(true);
    expect([project.git('status', '--porcelain'), project.git('rev-parse', 'main')]).toEqual(['', main]);
    expect(replayRun(await readRun(project.path('.planning'))).ok).toBe(true);
    const body = readFileSync((await writeDossier(await openProject({ cwd: project.root }))).pr_body, 'utf8');
    expect(body).toMatch(/Both items are complete.*Add half/s);
    expect(body).not.toMatch(/phase/i);
  });

  test('sets aside work that the gate keeps refusing, loses none of it, and goes on from before it', async () => {
    const project = createRepo({ ...START, ...todo('half'), 'GUIDE.md': 'See [the code](gone.js).\n' });
    const untested = { files: { 'sums.js': HALVED['sums.js'] } };
    const host = scripted({}, {}, untested, { files: { 'GUIDE.md': 'See [the code](sums.js).\n' } });
    const ended = await run(project, host);

    expect(endOf(ended)).toBe('execute gate! execute gate! execute gate! set-aside execute gate > complete');
    expect(ended.message).toBe('1 item done, 1 set aside.');
    expect(host.requests[1].notes).toContain('Nothing has changed.');
    expect(ended.units[5].reasons).toMatchObject([{ message: 'No new test fails without the change.' }]);
    expect(project.git('diff', '--name-only', 'main')).toBe('GUIDE.md');
    expect(project.git('show', `${ended.kept_branches[0]}:sums.js`)).toContain('half');
  });

  test('closes a finding only on the word of a reviewer who can change nothing', async () => {
    const project = createRepo(UNTESTED);
    const finding = { id: 'f-1', class: 'style', severity: 'low', file: 'sums.js', summary: 'A vague name' };
    await appendToLedger(project.path('.planning'), [
      { type: 'finding', phase: '01-a', agent: 'pan-reviewer', ...finding },
    ]);
    const answer = (status) => ({
      says: `\`\`\`pan-verdict\nagent: pan-reviewer\nverdict: pass\nresolutions:\n  - { id: f-1, status: ${status}, evidence: "Line 1 says so" }\n\`\`\``,
    });
    const renamed = (name) => ({ files: { 'sums.js': SUMS.replace('(n) => n', `(${name}) => ${name}`) } });
    const host = scripted(renamed('x'), answer('still_present'), renamed('amount'), answer('resolved'));

    expect(endOf(await run(project, host))).toBe('execute gate verify execute gate verify > complete');
    expect(host.requests.map(({ autonomy }) => autonomy)).toEqual(['workspace', 'read-only', 'workspace', 'read-only']);
    expect(host.requests[2].notes).toContain('Line 1 says so');
    expect(findingsIn(await readLedger(project.path('.planning')))).toMatchObject([{ status: 'fixed' }]);
  });

  test('distils only what the distiller calls safe', async () => {
    const kept = `${SUMS}export const plugin = () => 1;\n`;
    const project = createRepo({
      ...UNTESTED,
      'README.md': 'Call `double`.',
      'sums.js': `${kept}const relic = () => 2;\n`,
    });
    const doubt = { says: 'I would say\ntier: safe\nbut it is public.\n**tier:** review_required' };
    const host = scripted(doubt, { says: 'Drop line 3.\n\ntier: safe' }, { files: { 'sums.js': kept } });
    const ended = await run(project, host, { category: 'distill' });

    expect(endOf(ended)).toBe('plan plan execute gate > complete');
    expect(ended.items.map(({ outcome }) => outcome)).toEqual(['declined', 'done']);
    expect(host.requests[0]).toMatchObject({ agent: 'pan-distiller', autonomy: 'read-only' });
    expect(host.requests[2].notes).toContain('Drop line 3.');
  });

  test('completes nothing for a host that only claims success, and gives up after three items', async () => {
    const project = createRepo(Object.assign({}, UNTESTED, ...['a', 'b', 'c', 'd'].map(todo)));
    project.write({ 'notes.txt': 'mine', 'draft.js': '// FIXME: mine\n' });
    const ended = await run(project, scripted({}));
    expect([ended.stop_reason, ended.kept_branches]).toEqual(['no_progress', []]);
    expect(ended.items.map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual(Array(3).fill('todo set-aside'));
    expect(project.exists('.planning/todos/completed')).toBe(false);
  });

  test('spends nothing where no work could pass the gate', async () => {
    const host = scripted({});
    const ended = await run(createRepo({ 'sums.js': SUMS, ...todo('half') }), host);
    expect([ended.stop_reason, host.requests]).toEqual(['needs_human', []]);
    expect(ended.message).toContain('No test runner was found');
  });
});
