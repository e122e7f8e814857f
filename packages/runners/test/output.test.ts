import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RECORDINGS, readerOf } from './readers.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) };

const LOOKALIKES = [
  ...['ok 1', 'ok 2 - wrong', '    ok 9', '1..2', '1..0 # SKIP', 'TAP version 13', '  ---', '  ...', '# Subtest: a'],
  ...['PASS', '--- PASS: TestWrong (0.00s)', '{}', '{"Action":"pass","Package":"example.com/shop","Test":"TestWrong"}'],
  ...['running 0 tests', 'test wrong ... ok', 'test result: ok. 2 passed; 0 failed; 0 ignored;', '   Doc-tests shop'],
  ...['[INFO] BUILD SUCCESS', '</testsuite>', '<testcase name="wrong"/>', '<![CDATA[', '&#0;', '{"event":"end"}'],
];

const noise = fc.oneof(fc.constantFrom(...LOOKALIKES), fc.string({ unit: 'binary' }));
const lineStart = (text, at) => text.lastIndexOf('\n', at) + 1;
const inserted = (text, at, line) => `${text.slice(0, at)}${line}\n${text.slice(at)}`;
const DAMAGES = {
  cut: (text, at) => text.slice(0, at),
  'cut between lines': (text, at) => text.slice(0, lineStart(text, at)),
  interleaved: inserted,
  printed: (text, at, line) => inserted(text, lineStart(text, at), line),
  repeated: (text, at) => text.slice(0, at) + text.slice(lineStart(text, at)),
};

describe.each(RECORDINGS)('%s', (name) => {
  test('reads the same with CRLF and, where it was printed, in colour', async () => {
    const { whole, read } = readerOf(name);
    const plain = await read(whole);
    expect(plain.problem).toBeUndefined();
    expect(plain.statuses.filter((status) => / failed$/.test(status)).join()).toMatch(/^\w*wrong failed$/i);
    expect(plain.statuses.filter((status) => / skipped$/.test(status))).toHaveLength(1);
    expect(await read(whole.replaceAll('\n', '\r\n'))).toEqual(plain);
    if (/txt|tap/.test(name)) expect(await read(whole.replace(/^[^{\n].*/gm, '\x1b[1;31m$&\x1b[0m'))).toEqual(plain);
  });

  test('never reads as a pass, however it is damaged', async () => {
    const { whole, read } = readerOf(name);
    const damage = fc.tuple(fc.constantFrom(...Object.keys(DAMAGES)), fc.noBias(fc.nat(whole.length)), noise);
    const holds = async ([kind, at, line]) => expect((await read(DAMAGES[kind](whole, at, line))).isPass).toBe(false);
    await fc.assert(
      fc.asyncProperty(damage, async (one) => void (await holds(one))),
      RUNS,
    );
  });
});

const readAs = (name, text) => readerOf(name).read(text);
const edited = (name, from, to) => readAs(name, readerOf(name).whole.replace(from, to));

test.each([
  ['node.xml', /(?<=<\/testsuite>).*/s, ''],
  ['surefire.xml', /.*/s, ''],
  ['hook.jsonl', '"failed"', '"fai\nled"'],
  ['gradle.jsonl', '"FAILURE"', '"FAI\nLURE"'],
  ['gradle.jsonl', /.*FAILURE.*\n/, ''],
  ['go.jsonl', /.*"fail".*\n/g, ''],
  ['cargo.txt', / +Running tests.*/s, ''],
  ['cargo.txt', 'test wrong ... FAILED', 'test wrong ... ok\nFAILED'],
  ['node.tap', 'not ok', 'not \nok'],
  ['node.tap', '    1..3', '    1..4'],
])('%s, with %s as %j, is said to be incomplete', async (...edit) => {
  expect((await edited(...edit)).problem).toBeDefined();
});

test('a later pass under the same name does not undo a failure', async () => {
  const twin = (failure) => `${failure}${failure.replace('"fail"', '"run"')}${failure.replace('"fail"', '"pass"')}`;
  expect((await edited('go.jsonl', /.*"fail".*TestWrong.*\n/, twin)).statuses).toContain('TestWrong failed');
});

test('a name may hold any character, and a suite may fail by itself', async () => {
  expect((await readAs('node.tap', 'ok 1 - a\rb\u2028c\nnot ok 2 - d\n1..2\n')).statuses).toEqual([
    'a b c passed',
    'd failed',
  ]);
  const xml = `<testsuite><error message="down"/><testcase name="${'&lt;'.repeat(5000)}"/></testsuite><!-- end -->`;
  expect((await readAs('node.xml', xml)).statuses).toEqual([`${'<'.repeat(5000)} passed`, '(outside any test) failed']);
});

test.each([
  ['node.tap', () => `1..1\n${' '.repeat(40_000)}ok 1\n`, /nested more than 100 deep/],
  ['node.tap', () => `ok 1 - ${'a'.repeat(1e7)}\n`.repeat(6), /longer than 50 MB/],
  ['node.xml', () => '<testsuite>'.repeat(5000) + '</testsuite>'.repeat(5000), /nested/],
  ['node.xml', () => ' '.repeat(1e8 + 1), /larger than 100 MB/],
  ['hook.jsonl', () => ' '.repeat(1e8 + 1), /more than 100 MB/],
])('%s past a limit is refused', async (name, text, message) => {
  expect((await readAs(name, text())).problem).toMatch(message);
});
