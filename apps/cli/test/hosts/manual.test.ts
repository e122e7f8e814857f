import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { blocksIn, ROOT } from '../docs/reader.ts';

const PRODUCT = {
  'package.json': JSON.stringify({ name: 'my-agents', version: '1.0.0', bin: 'cli.cjs', files: ['prompts'] }),
  'cli.cjs':
    "#!/usr/bin/env node\nrequire('node:fs').cpSync(__dirname + '/prompts', '.claude/agents', { recursive: true });\n",
  'prompts/reviewer.md':
    '---\nname: reviewer\ndescription: Reviews\n---\n\nYou review code. Quote the line for each finding.\n',
};

test("the manual's scenario passes as it is written, with a scripted model", () => {
  const project = createFolder({ ...PRODUCT, 'evals/review.scenario.mjs': blocksIn('docs/harness.md', 'js')[0] });
  mkdirSync(project.path('node_modules/@pan'), { recursive: true });
  symlinkSync(join(ROOT, 'packages/harness'), project.path('node_modules/@pan/harness'));
  const [command] = blocksIn('docs/harness.md', 'sh');

  const pan = `pan() { node ${JSON.stringify(join(ROOT, 'apps/cli/dist/pan.cjs'))} "$@"; }`;
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', `${pan}\n${command}`], {
    cwd: project.root,
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toContain('5/5');
  expect(project.read('junit.xml')).toContain('rule-lost');
});
