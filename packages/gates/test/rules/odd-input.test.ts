import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stubs } from '../../src/index.ts';
import { changedStretches } from '../../src/integrity/changed-lines.ts';
import { blankChange, onlyAppendsTests, outline, removeBroken } from '../../src/syntax/index.ts';
import { js } from './cases.ts';
import { inConfig } from './in-config.ts';
import { inSource } from './in-source.ts';
import { inTests } from './in-tests.ts';
import { judge } from './judge.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.PAN_FUZZ_RUNS ?? 150) };
const PAST_THE_LIMIT = ' '.repeat(2 * 1024 * 1024 + 1);

test('no damage to a file makes a rule or a rewrite throw', async () => {
  const changes = Object.values({ ...inTests, ...inSource, ...inConfig }).flatMap(({ cheats }) => cheats);
  const scrap = fc.constantFrom('', ...'()[]{}"\'`\\$*+?|#@:\n\0é😀', '/*', '"'.repeat(3), '${', '\r', '$&');
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(6), scrap), { maxLength: 4 });
  const survives = fc.asyncProperty(fc.constantFrom(...changes), damage, async ({ before, after: clean }, cuts) => {
    const cut = (text, [at, length, insert]) => [...text].toSpliced(at % (text.length + 1), length, insert).join('');
    const after = Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, cuts.reduce(cut, text)]));
    for (const options of [{}, { gate: stubs(), plan: {} }]) {
      expect((await judge({ before, after }, options)).fact.status).toMatch(/^(passed|failed|not_checked)$/);
    }
    for (const [path, text] of Object.entries(after)) {
      await outline(path, text);
      await onlyAppendsTests(path, before[path] ?? '', text);
      await blankChange(path, before[path], text, 'odd');
      await removeBroken(path, text, { lines: [4] });
    }
  });
  await fc.assert(survives, RUNS);
});

test('the changed stretches of a long file hold each new line with its neighbours, and little else', () => {
  const lines = Array.from({ length: 400 }, (_, index) => `line number ${index};`);
  const showsChanges = fc.property(fc.uniqueArray(fc.nat(399), { minLength: 1, maxLength: 3 }), (places) => {
    const edited = lines.map((line, index) => (places.includes(index) ? `new ${index};` : line));
    const shown = changedStretches(edited.join('\n'), lines.join('\n')).split('\n');
    for (const at of places) expect(shown).toEqual(expect.arrayContaining(edited.slice(Math.max(0, at - 5), at + 5)));
    expect(shown.length).toBeLessThan(30 * places.length);
  });
  fc.assert(showsChanges, RUNS);
});

test('source past the size limit is named and passed over, unless it holds tests', async () => {
  const { fact } = await judge({ after: { 'src/lib.rs': PAST_THE_LIMIT } });
  expect(fact).toEqual({ status: 'passed', evidence: expect.stringContaining('not read: src/lib.rs') });
  const { reasons } = await judge({ after: { 'src/lib.rs': `${PAST_THE_LIMIT}#[test]\nfn a() {}` } });
  expect(reasons).toMatchObject([{ rule: 'unreadable-test', message: expect.stringContaining('2 MB') }]);
  expect(await outline('src/a.js', PAST_THE_LIMIT)).toBeUndefined();
});

test('a change at the bottom of very deep nesting is still seen', async () => {
  const nested = (n) => js(`expect(total(2)).toEqual(${'['.repeat(5000)}${n}${']'.repeat(5000)});`);
  expect((await judge({ before: nested(5), after: nested(6) })).warnings).toMatchObject([
    { rule: 'changed-expectation' },
  ]);
});

test('the parser gives up on a thousand comments that never close, but not on one long comment', async () => {
  const unclosed = `test('a', () => {});\n${`/* ${' '.repeat(200)}\n`.repeat(1100)}`;
  expect(await outline('a.test.js', unclosed)).toMatchObject({ tests: [] });
  const long = `def test_a():\n    a()\n${`    # ${'word '.repeat(12)}\n`.repeat(5000)}    b()\n`;
  expect(await outline('test_a.py', long)).toMatchObject({ tests: [{ endLine: 5003 }] });
});
