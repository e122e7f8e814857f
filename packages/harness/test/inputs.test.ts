import { truncateSync } from 'node:fs';
import { createFolder, damaged } from '@pan/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { file, loadScenarios, readLedger, readLog, readRules, renderReport, run, score, write } from '../src/index.ts';
import { sentencesIn } from '../src/rules/sentences.ts';
import { applyPatch } from '../src/scoreboard/patch.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const WRITES = { id: 'writes', steps: [write({ a: '' })], checks: [file('a')], controls: [{ id: 'idle', steps: [] }] };

test('a damaged log is refused or reported, and never crashes a report', async () => {
  const folder = createFolder();
  const log = JSON.parse(JSON.stringify({ ...(await run([WRITES])), source: { paths: ['.'], digest: 'd' } }));
  const report = async (stored) => {
    const scored = score(await readLog(folder.write({ 'run.json': JSON.stringify(stored) }).path('run.json')));
    return ['text', 'junit', 'html'].map((format) => renderReport(scored, format));
  };
  expect((await report(log))[0]).toContain('The run passed');
  const isHandled = (stored) => report(stored).then(Boolean, (error) => error.code === 'bad_log');
  await fc.assert(fc.asyncProperty(damaged(log), isHandled), SEEDED);
});

test.each([
  ['run.json', 200, (folder) => readLog(folder.path('run.json'))],
  ['.pan-harness/runs.jsonl', 200, (folder) => readLedger(folder.root)],
  ['agents/potter.md', 1, async (folder) => readRules({ prompts: folder.root })],
])('%s is refused past %d MB', async (path, megabytes, read) => {
  const folder = createFolder({ [path]: '' });
  truncateSync(folder.path(path), megabytes * 1e6 + 1);
  await expect(read(folder)).rejects.toThrow(`over the limit of ${megabytes} MB`);
});

test('a scenario whose checks are misspelt is refused, and not left out', async () => {
  const { root } = createFolder({
    'a.scenario.mjs': "export default { id: 'a', steps: [], check: [], controls: [] };",
  });
  await expect(run((await loadScenarios(['.'], root)).scenarios)).rejects.toThrow('unknown field `check`');
});

test('the sentences of any prompt are in order, and stay the same when it is saved on Windows', () => {
  const pieces = ['Do it.', 'a', ' ', '\n', '\n\n', '```', '~~~', '`', '- ', '# ', '---\n', '{{include b}}', '|', '? '];
  const prompts = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));
  const read = (text) => sentencesIn(text).map(({ line, text: words }) => `${line} ${words}`);
  fc.assert(
    fc.property(prompts, (text) => {
      const ends = sentencesIn(text).flatMap(({ start, end }) => [start, end]);
      expect(ends).toEqual(ends.toSorted((a, b) => a - b));
      expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(read(text));
    }),
    SEEDED,
  );
});

test('tables named .yml, prompts named .MD and accents in either form give the same rules', () => {
  const idsIn = (files) => {
    const folder = createFolder(files);
    return readRules({ prompts: folder.path('p'), behaviours: folder.path('b') }).rules.map(({ id }) => id);
  };
  const [prompt, table] = ['Sauté it. Add crème.', '- { behaviour: Sautés, rule: Sauté }'];
  const plain = idsIn({ 'p/cook.md': prompt, 'b/cook.yaml': table });
  expect(plain).toHaveLength(2);
  expect(idsIn({ 'p/cook.MD': prompt.normalize('NFD'), 'b/cook.yml': table })).toEqual(plain);
});

test('a patch replaces the lines that it names, with any of the inner ones left out', () => {
  const cut = fc.tuple(fc.nat(3), fc.array(fc.boolean(), { maxLength: 5 }), fc.nat(3));
  fc.assert(
    fc.property(cut, ([before, skips, after]) => {
      const lines = Array.from({ length: before + skips.length + 2 + after }, (_, index) => `(line.${index})*`);
      const removed = [false, ...skips, false].map((isSkipped, at) => (isSkipped ? '-...' : `-${lines[before + at]}`));
      const patched = applyPatch({ a: `${lines.join('\n')}\n` }, ['@ a', ...removed, '+$& new'].join('\n'));
      expect(patched.a).toBe(`${lines.toSpliced(before, removed.length, '$& new').join('\n')}\n`);
    }),
    SEEDED,
  );
});
