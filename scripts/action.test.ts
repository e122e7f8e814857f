import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';

const files = (answer) => ({
  'answer.mjs': `export default ${answer};\n`,
  'answer.test.mjs': `import assert from 'node:assert';\nimport test from 'node:test';\nimport answer from './answer.mjs';\ntest('answers', () => assert.equal(answer, ${answer}));\n`,
});

function runStep(env) {
  const project = createRepo({ 'package.json': '{ "scripts": { "test": "node --test" } }', ...files(1) });
  project.commit('Change the answer', files(2));
  const runner = createFolder({ summary: '' });
  const { status, stdout } = spawnSync(process.execPath, [fileURLToPath(new URL('action.mjs', import.meta.url))], {
    cwd: project.root,
    env: { ...process.env, PAN_BASE: 'HEAD~1', GITHUB_STEP_SUMMARY: runner.path('summary'), ...env },
    encoding: 'utf8',
  });
  return { status, stdout, summary: runner.read('summary') };
}

test('annotates the line, and a label from someone who cannot push changes nothing', () => {
  const { status, stdout, summary } = runStep({ PAN_LABELLER_PERMISSION: 'read' });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^::error title=behaviour_changed,file=answer\.test\.mjs,line=4::/m);
  expect(summary).toMatch(/^## Refused/);
});

test("a maintainer's label accepts the change, in plain sight", () => {
  expect(runStep({ PAN_LABELLER_PERMISSION: 'write' })).toMatchObject({
    status: 0,
    summary: expect.stringContaining('### Accepted by a person'),
  });
});

test('a base that was not fetched fails the job with the cause', () => {
  expect(runStep({ PAN_BASE: 'absent' })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('::error title=unknown_base::'),
  });
});
