import { join } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { bare, npm } from './stranger.ts';
import { ROOT } from './workspace.ts';

const TOOL = {
  'tool/package.json': JSON.stringify({ name: 'house-rules', version: '1.0.0', bin: 'install.js' }),
  'tool/install.js': "#!/usr/bin/env node\nrequire('node:fs').copyFileSync(__dirname + '/rules.md', 'CLAUDE.md');\n",
  'tool/rules.md': 'Write in Welsh.\n',
};

const EVALS = `import { defineScenario, exec, file, packed, session, testScenario, wire } from '@pan/harness';
import { wilson } from '@pan/harness/stats';
import { expect, test } from 'vitest';

const product = packed(['tool'], { install: exec('house-rules') });
const controls = [{ id: 'no-rule', patch: (own) => own.replace('node_modules/house-rules/rules.md', 'Welsh', 'any way') }];

testScenario(test, defineScenario({ id: 'installs', product, controls, steps: [], checks: [file('CLAUDE.md', { contains: 'Welsh' })] }));
testScenario(test, defineScenario({
  id: 'arrives',
  hosts: ['claude'],
  product,
  controls,
  script: [{ when: [], steps: [{ say: 'Helo' }] }],
  steps: [session('Greet me')],
  checks: [wire({ contains: 'Write in Welsh.' })],
}));
test('stats', () => expect(wilson(0, 0)).toEqual({ low: 0, high: 1 }));
`;

test("the harness tests a stranger's product from plain vitest, and says so where it has no namespace", () => {
  const config = `export default { test: { env: { PAN_HARNESS_CACHE: ${JSON.stringify(join(ROOT, '.hosts'))} } } };`;
  const project = createFolder({ ...TOOL, 'package.json': '{}', 'vitest.config.mjs': config, 'evals.test.mjs': EVALS });
  npm(project.root, 'npm', 'install', '--no-fund', '@pan/harness', 'vitest@4.1.12');
  expect(npm(project.root, 'npx', 'vitest', 'run')).toMatch(/Tests.*7 passed/);

  const { stdout, stderr } = bare(project.root, 'node', 'node_modules/vitest/vitest.mjs', 'run');
  expect(stdout).toMatch(/Tests.*3 failed.*4 passed/);
  expect(stderr).toContain('`unshare` is not on the PATH');
});
