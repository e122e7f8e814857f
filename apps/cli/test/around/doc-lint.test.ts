import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { answer } from './kiln.ts';

const PROJECT = {
  '.gitignore': 'src/made.js\n',
  'package.json': '{ "scripts": { "fire": "node src/kiln.js" } }',
  'src/kiln.js': 'one\ntwo\n',
  'src/glaze/mix.js': '',
  'docs/a page.md': '# The `fire()` call\n\n## Heat\n\n## Heat\n\nOld style\n---\n\n<a id="Own"></a>\n',
  'CHANGELOG.md': 'Removed `src/old.js`.',
};

const FAULTY = {
  '[gone](gone.md)': 'link_broken',
  '<img src="kiln.png">': 'link_broken',
  '[a]: ../src/gone.js': 'link_broken',
  '[heading](a%20page.md#cold)': 'anchor_missing',
  '[here](#nowhere)': 'anchor_missing',
  '`src/mix.js`': 'path_missing',
  '`src/kiln.js:2-3`': 'line_missing',
  '`npm run glaze`': 'script_missing',
};

const SOUND = [
  '[a](<a page.md#the-fire-call>) [b](a%20page.md#heat-1) [c](a%20page.md#old-style) [d](a%20page.md#own)',
  '[code](../src/kiln.js#L2) [folder](../src/) [web](https://example.com/a.md) [route](/guide/start) [forge](../../issues)',
  '`src/kiln.js:2` `glaze/mix.js` `src/made.js` `src/*.js` `src/<name>.js` `and/or` `your/app.js` `Node.js` `src:80`',
  '`package.json/x.js` `[no link](gone.md)` `npm run fire` `npm run <script>` `bun run src/kiln.js`',
  '```md\n[example](gone.md) `src/gone.js`\n```',
];

test.each(['\n', '\r\n'])('each stale claim is found at its line, and no sound one (%j)', async (ending) => {
  const text = [...Object.keys(FAULTY), ...SOUND].join('\n').replaceAll('\n', ending);
  const { exitCode, json } = await panJson(createRepo({ ...PROJECT, 'docs/guide.md': text }).root, ['doc-lint']);
  expect([...json.reasons, ...json.warnings].map(({ file, line, code }) => `${file}:${line} ${code}`)).toEqual(
    Object.values(FAULTY).map((code, at) => `docs/guide.md:${at + 1} ${code}`),
  );
  expect(json.warnings).toMatchObject([{ code: 'script_missing' }]);
  expect([exitCode, json.reasons[5].fix]).toEqual([1, 'It may be src/glaze/mix.js now.']);
});

test('named paths are read from any folder, the planning folder too, and a wrong one is an error', async () => {
  const project = createRepo({ ...PROJECT, 'README.md': '[a](b.md)', '.planning/codebase/stack.md': '`src/gone.js`' });
  const { json } = await panJson(project.path('src'), ['doc-lint', '.planning/codebase', '../docs/']);
  expect(json).toMatchObject({ documents: 2, reasons: [{ file: '.planning/codebase/stack.md' }] });
  expect((await answer(project, 'doc-lint', 'dosc')).error.message).toBe('There is no dosc.');
});

test('a document that is older than the code it names is listed, and does not fail', async () => {
  const project = createRepo({ ...PROJECT, 'README.md': 'See `src/kiln.js` and `src/glaze/mix.js`.' });
  expect((await answer(project, 'doc-lint')).drifted).toEqual([]);
  project.write({ 'src/kiln.js': 'three' }).git('commit', '--all', '--message=Later', '--date=2090-01-01T00:00:00Z');
  expect(await answer(project, 'doc-lint')).toMatchObject({
    ok: true,
    drifted: [{ file: 'README.md', changed: ['src/kiln.js'] }],
  });
});
