import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { library, TOUCHED, tests } from './library.ts';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const examplesIn = (file) =>
  [...readFileSync(`${PACKAGE}/${file}`, 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
const PRINTS = ['Passed (against', '1 of 1 named test failed without the change.', 'No test is left to do.', /^$/];
const examples = ['README.md', '../../docs/rules.md']
  .flatMap(examplesIn)
  .map((code, index) => [index + 1, code, PRINTS[index]]);

test.each(examples)('example %i of the docs runs against the built package', (_, code, prints) => {
  const project = library().write({
    ...TOUCHED,
    'test/half.test.js': tests("test('halves', () => assert.equal(lib.half(4), 2));"),
  });
  mkdirSync(project.path('node_modules/@pan'), { recursive: true });
  symlinkSync(PACKAGE, project.path('node_modules/@pan/gates'));
  const options = { cwd: project.root, input: code, encoding: 'utf8', stdio: 'pipe' };
  expect(execFileSync(process.execPath, ['--input-type=module'], options)).toMatch(prints);
});
