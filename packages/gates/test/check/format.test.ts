import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { acceptFlag, formatReport, selects } from '../../src/index.ts';

const hostile = {
  code: 'tests_failed',
  message: '"\u001b[2J<img src=x> [a](b) @team | {0}\n## Passed" fails.',
  fix: 'Mend it.',
  file: 'test/a b#.test.js',
  line: 3,
  excerpt: [{ change: 'added', line: 3, text: '```' }],
};
const report = {
  version: 1,
  ok: false,
  base: 'abcdef0123',
  reasons: [hostile],
  warnings: [{ code: 'test_integrity', rule: 'mocked-subject', message: 'Look.', fix: 'Look.' }],
  accepted: [{ ...hostile, code: 'behaviour_changed' }],
  facts: { tests: { status: 'failed', evidence: '1 | 2' }, replay: { status: 'not_checked', reason: 'No base.' } },
};

test('SARIF is valid against the 2.1.0 schema', () => {
  const { $schema, id, ...rules } = schema;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(rules);
  const log = JSON.parse(formatReport(report, 'sarif'));
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(validate({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'loud' }] }] })).toBe(false);
  expect(log.runs[0].results).toMatchObject([
    {
      level: 'error',
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'test/a%20b%23.test.js' }, region: { startLine: 3 } } },
      ],
    },
    { level: 'warning', ruleId: 'test_integrity/mocked-subject' },
    { suppressions: [{ status: 'accepted' }] },
  ]);
});

test("a test's name stays text in Markdown and in a terminal", () => {
  const markdown = formatReport(report, 'markdown');
  expect(markdown).toContain('"\\<img src=x\\> \\[a\\](b) `@team` \\| {0} \\#\\# Passed" fails.');
  expect(markdown).toContain('````diff\n+ ```\n````');
  expect(markdown).toContain('| 1 \\| 2 |');
  expect(formatReport(report, 'text')).not.toContain('\u001b');
  expect(formatReport(report, 'text', { color: true })).toContain('\u001b[31m✗');
});

test('in a GitHub job each reason is one annotation, and cannot start another command', () => {
  const lines = formatReport(report, 'github').split('\n');
  expect(lines).toHaveLength(2);
  expect(lines[0]).toMatch(
    /^::error title=tests_failed,file=test\/a b#\.test\.js,line=3::".*%0A## Passed" fails\.%0AMend it\.$/,
  );
});

test('a flood of one code is cut short, and says so', () => {
  const text = formatReport({ ...report, reasons: Array(25).fill(hostile) });
  expect(text.match(/✗ tests_failed/g)).toHaveLength(10);
  expect(text).toContain('And 15 more of tests_failed');
});

test.each([
  ['test/a.js::adds', true],
  ['./test/a.js::cart > adds', true],
  ['test\\a.js::cart adds', true],
  ['test/a.js::cart', true],
  ['test/', true],
  ['.', true],
  ['**/*.js', true],
  ['test/a.js::add', false],
  ['test/a::adds', false],
  ['test/b.js::adds', false],
  ['', false],
])('%s selects "cart > adds[1]": %s', (selector, expected) => {
  expect(selects(selector, { file: 'test/a.js', titles: ['cart', 'adds[1]'] })).toBe(expected);
});

test('the flag that accepts a file with an odd name selects it', () => {
  expect(acceptFlag('-n.test.js')).toBe('--accept ./-n.test.js');
  for (const file of ['-n.test.js', 'a::b.test.js', '[id].test.js'])
    expect(selects(`./${file}`, { file, titles: ['a'] })).toBe(true);
});

test('the text names each warning, parts the blocks, and ends with the verdict and its counts', () => {
  const [warning] = report.warnings;
  const text = formatReport({ ...report, warnings: [warning, warning] });
  const block = 'warning test_integrity\n  Look.\n  Next: Look.';
  expect(text).toContain(`${block}\n\n${block}`);
  expect(text).toMatch(/\nRefused: 1 reason, 2 warnings, 1 accepted \(against abcdef0\)$/);
  expect(formatReport({ ...report, ok: true, reasons: [], warnings: [], accepted: [] })).toMatch(/\nPassed \(against/);
});

test('long lines and long output are cut, and a fact that only warns is not shown as a refusal', () => {
  const detail = ['x'.repeat(300), ...Array.from({ length: 20 }, (_, line) => `line ${line}`)].join('\n');
  const text = formatReport({ ...report, ok: true, reasons: [], warnings: [{ ...hostile, detail }] });
  expect(text).toContain(`\n    ${'x'.repeat(200)}…\n    line 0\n`);
  expect(text).toContain('\n    line 13\n    …\n');
  expect(text).toContain('\n! tests   1 | 2\n? replay  Not checked. No base.');
});
