import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { withTestSettings } from '../src/index.ts';
import { manifest } from './project.ts';

const pom = (version, properties = '', plugins = '') =>
  `<project><version>${version}</version><properties>${properties}</properties><build><plugins>${plugins}</plugins></build></project>`;
const surefire = (settings) => `<plugin><artifactId>maven-surefire-plugin</artifactId>${settings}</plugin>`;
const vite = (base, exclude) =>
  `const skipped = [${exclude}];\nexport default {\n  base: '${base}',\n  test: { exclude: skipped },\n};\n`;

test.each([
  [
    'package.json',
    manifest({ test: 'jest', start: 'a' }),
    `\uFEFF${manifest({ start: 'b', test: 'jest', 'test:new': 'c' }, { version: '2' })}\r\n`,
  ],
  ['package.json', manifest({}), manifest({ test: 'vitest' })],
  ['package.json', '{ broken', manifest({ test: 'vitest' })],
  [
    'a/pyproject.toml',
    '[tool.pytest.ini_options]\naddopts = "-q"',
    "# New\n[project]\nname = 'a'\n[tool.pytest.ini_options]\naddopts='-q'",
  ],
  ['setup.cfg', '[tool:pytest]\naddopts = -q\n', '[tool:pytest]\r\naddopts = -q\r\n\r\n[metadata]\r\nname = a\r\n'],
  ['Cargo.toml', '[package]\nversion = "1"', '[package]\nversion = "2"\n[lib]\nname = "a"'],
  ['pom.xml', pom(1, '', surefire('')), pom(2, '<!-- <skipTests>true</skipTests> -->', surefire('\n'))],
  ['vite.config.ts', vite('/a', ''), vite('/b', '')],
  [
    'build.gradle',
    'test { useJUnitPlatform() }',
    "dependencies {\n  testImplementation 'a:b:1'\n}\ntest { useJUnitPlatform() }",
  ],
  ['Makefile', 'test:\n\tpytest\n', '.PHONY: docs test\ndocs:\n\tsphinx\n\ntest:\n\tpytest\n'],
  ['go.mod', 'go 1.19', 'go 1.24'],
])('leaves %s alone when only other parts differ', (path, from, into) => {
  expect(withTestSettings(path, { from, into })).toBe(into);
});

test('restores the test scripts, what they call, their hooks and the runner keys', () => {
  const from = manifest({ test: 'npm run unit', unit: 'jest', start: 'a' });
  const into = manifest(
    { test: 'true', unit: 'true', preunit: 'rm -r test', start: 'b' },
    { jest: { roots: [] }, type: 'module' },
  );
  expect(JSON.parse(withTestSettings('package.json', { from, into }))).toEqual({
    scripts: { test: 'npm run unit', unit: 'jest', start: 'b' },
    type: 'module',
  });
});

test.each([
  [
    'pyproject.toml',
    '[tool.pytest]\nx = 1',
    '[project]\nv = 2.0\n[tool.pytest]\nx = 2\n[tool.coverage]',
    '[project]\nv = 2.0\n[tool.pytest]\nx = 1',
  ],
  [
    'Cargo.toml',
    '[package]\nv = 1',
    '[package]\nv = 2\nautotests = false\n[lib]\nname = "a"\ntest = false',
    '[package]\nv = 2\n[lib]\nname = "a"',
  ],
])('restores the test tables of %s', (path, from, into, merged) => {
  const exactly = (text) => parse(text, { integersAsBigInt: true });
  expect(exactly(withTestSettings(path, { from, into }))).toEqual(exactly(merged));
});

test('restores the pytest section of setup.cfg', () => {
  const merged = withTestSettings('setup.cfg', {
    from: '[tool:pytest]\na = 1\n',
    into: '[tool:pytest]\na = 2\n[metadata]\nb = 3\n',
  });
  expect(merged).toBe('[metadata]\nb = 3\n\n[tool:pytest]\na = 1\n');
});

test("restores Surefire's settings", () => {
  const excludes = surefire('<configuration><excludes>A</excludes></configuration>');
  const merge = (from, into) => withTestSettings('pom.xml', { from, into });
  expect(merge(pom(1), pom(2, '<skipTests>true</skipTests>', excludes))).toBe(pom(2, '', surefire('')));
  expect(merge(pom(1, '<groups>a</groups>', excludes), pom(2))).toBe(pom(2, '<groups>a</groups>', excludes));
});

test.each([
  ['vite.config.ts', vite('/a', ''), vite('/a', "'a.test.ts'")],
  ['build.gradle.kts', 'tasks.test {\n}', 'tasks.test {\n  exclude("A")\n}'],
  ['Makefile', 'FLAGS =\ntest:\n\tpytest $(FLAGS)\n', 'FLAGS = -k a\ntest:\n\tpytest $(FLAGS)\n'],
])('takes %s whole when its test settings differ', (path, from, into) => {
  expect(withTestSettings(path, { from, into })).toBe(from);
});
