import { createRepo } from '@pan/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plannedShop } from '../gates/shop.ts';
import { pan } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

const PIECES =
  `\` \`\`\` [ ]( ) <a> # _ % %zz é / .. : :: { } ( , . * " ' - 1 2.5 a src/a.js Phase Gap gaps to import from mod use
  package crate super npm run`.split(/\s+/);
const piece = fc.constantFrom(...PIECES, ' ', ' ', '\n', '\r\n', '\uFEFF');
const texts = fc.sample(
  fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join('')),
  { seed: 1, numRuns: Number(process.env.PAN_FUZZ_RUNS ?? 40) },
);

test('no text in a document, in code or in a report makes a reader fail', async () => {
  const files = texts.flatMap((text, index) => [
    ...['md', 'js', 'py', 'go', 'rs', 'java'].map((ending) => [`src/f${index}.${ending}`, text]),
    [`.planning/phases/${index + 1}-a/${index + 1}-01-plan.md`, document({})],
    [`.planning/phases/${index + 1}-a/${index + 1}-01-summary.md`, document({ duration: text })],
    [`.planning/phases/${index + 1}-a/${index + 1}-verification.md`, `## Gaps\n${text}`],
  ]);
  const phases = texts.map((text, index) => ['A', { done: index % 2, dependsOn: text.replace(/[\r\n`]/g, ' ') }]);
  const project = createRepo({ ...Object.fromEntries(files), ...roadmap(...phases) });
  for (const verb of ['doc-lint src', 'codebase analyze-imports', 'preview phases', 'preview milestone', 'retro'])
    expect((await answer(project, ...verb.split(' '))).error, verb).toBeUndefined();
});

test('a question finds a word however its accents are stored', async () => {
  const project = createRepo({ 'docs/menu.md': '# Menu\n\nThe crème is fresh.\n'.normalize('NFD') });
  expect((await answer(project, 'knowledge', 'ask', 'crème')).sources).toMatchObject([{ file: 'docs/menu.md' }]);
});

test('two long symptoms that begin alike are each pinned', async () => {
  const project = createRepo({ 'a.txt': '' });
  for (const end of ['one', 'two'])
    await pan(project.root, ['debug', 'start', `${'misconfiguration '.repeat(4)}${end}`]);
  expect(project.git('for-each-ref', 'refs/pan').split('\n')).toHaveLength(2);
});

test('a file past the limit is named to a reviewer and not shown, and the imports of one are not read', async () => {
  const padded = (bytes) => `import './cart.js';\n${'// x\n'.repeat(bytes / 5)}`;
  const shop = plannedShop().write({ 'src/big.js': padded(500_000), 'src/huge.js': padded(1_050_000) });
  shop.write({ 'src/long.js': padded(200_000) });
  const { text } = await answer(shop, 'brief', 'pan-reviewer', '--phase', '1');
  expect(text).toMatch(/src\/big\.js: added.*not shown \(too large\)/);
  expect(text).toMatch(/did not fit.*src\/long\.js, from line 1/s);
  const { most_importing } = await answer(shop, 'codebase', 'analyze-imports');
  expect(Object.keys(most_importing)).toEqual(['src/big.js', 'src/long.js']);
});
