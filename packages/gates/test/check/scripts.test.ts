import { expect, test } from 'vitest';
import { library, TOUCHED, tests, verdictOn } from './library.ts';

const SCRIPT = `import { half } from './lib.js';
const number = Number(process.argv[2]);
if (Number.isNaN(number)) process.exitCode = 2;
else console.log(half(number));
`;

const TESTS = `import { spawnSync } from 'node:child_process';
import { half } from '../lib.js';
test('halves', () => assert.equal(half(4), 2));
test('refuses a word', () => assert.equal(spawnSync('node', ['cli.js', 'x']).status, 2));
test('has a script', () => assert.ok(fs.existsSync('cli.js')));`;

test("a new script's own lines are its behaviour, and that it exists is none", async () => {
  const project = library().write({ ...TOUCHED, 'cli.js': SCRIPT, 'test/half.test.js': tests(TESTS) });
  const { report } = await verdictOn(project);
  expect(report.facts.red.evidence).toBe('2 of 3 new tests failed without the change.');
  expect(JSON.stringify(report.warnings)).toContain('has a script');
});
