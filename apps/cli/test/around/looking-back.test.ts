import { createRepo } from '@pan/fixtures';
import { parseDocument } from '@pan/planning';
import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

const done = { done: true };
const passed = document({ status: 'passed' });
const gapsFound = (body) => document({ status: 'gaps_found' }, body);

test.each([
  '## Gaps\n\n1. **Export** is never called\n   - in routes.js\n2. The parser is a stub\n',
  '## Gaps Summary\n\n- Export is never called\n- The parser is a stub\n\n## Next\n\n- Mend\n',
  '### Gap 1: Export is never called\n- detail\n\n**Gap 2 — The parser is a stub**\n',
  '## Critical Gaps\n\n### 1. Export is never called\n- detail\n### 2. The parser is a stub\n',
])('gaps in the body are read: %j', async (body) => {
  const project = createRepo().write({
    ...roadmap(['A']),
    '.planning/phases/01-a/01-verification.md': gapsFound(body),
  });
  expect((await answer(project, 'retro')).patterns.map(({ pattern, gaps }) => [pattern, gaps[0].text])).toEqual([
    ['built but not wired in', 'Export is never called'],
    ['a placeholder in place of behaviour', 'The parser is a stub'],
  ]);
});

test('a phase that passed only after its gaps were closed is no first try', async () => {
  const closed = { status: 'passed', re_verification: { gaps_closed: ['The route is not wired'] } };
  const listed = { status: 'gaps_found', gaps: [{ truth: 'It exports', reason: 'toCsv is unused' }] };
  const project = createRepo().write({
    ...roadmap(['A', done], ['B', done], ['C', done], ['D'], ['E'], ['F']),
    '.planning/phases/01-a/01-verification.md': `${passed}## Gaps Summary\n\nNo gaps found.\n\n- All is wired\n`,
    '.planning/phases/02-b/02-verification.md': document(closed),
    '.planning/phases/03-c/03-verification.md': passed,
    '.planning/phases/03-c/03-02-plan.md': document({ gap_closure: true }),
    '.planning/phases/04-d/04-verification.md': document(listed, '## Gaps\n\n1. The same again\n'),
    '.planning/phases/05-e/05-01-plan.md': '',
    '.planning/phases/05-e/05-01-summary.md': '',
  });
  const retro = await answer(project, 'retro');
  expect(retro.phases.map(({ first_try }) => first_try)).toEqual([true, false, false, false, null]);
  expect(retro).toMatchObject({ first_try_percent: 25, patterns: [{ count: 2, phases: ['2', '4'] }] });
  expect((await pan(project.root, ['retro'])).stdout).toContain('2 × built but not wired in');

  expect(project.exists('.planning/memory')).toBe(false);
  const remember = async () => (await answer(project, 'retro', '--write-memory')).remembered.map(({ agent }) => agent);
  expect([await remember(), await remember()]).toEqual([['pan-planner', 'pan-verifier'], []]);
  expect((await answer(project, 'brief', 'pan-planner', '--phase', '6')).text).toContain('built but not wired in');
});

const requirements = (...ids) => ({
  '.planning/requirements.md': `## v1 Requirements\n\n${ids.map((id) => `- [x] **${id}**: It works\n`).join('')}\n## v2 Requirements\n\n- **LATER-01**: Later\n`,
});
const built = (folder, ids, created, body) => {
  const stem = `.planning/phases/${folder}/${folder.slice(0, 2)}`;
  return {
    [`${stem}-01-plan.md`]: document({ requirements: ids, files_modified: created }),
    [`${stem}-01-summary.md`]: document({ 'key-files': { created } }, body),
    [`${stem}-verification.md`]: passed,
  };
};
const shop = (files) =>
  createRepo({
    ...roadmap(['Clay', { ...done, requirements: 'CLAY-01' }], ['Shop', { ...done, requirements: 'SHOP-01' }]),
    ...requirements('CLAY-01', 'SHOP-01'),
    ...built('01-clay', ['CLAY-01'], ['src/clay.js', 'src/slip.js']),
    ...built('02-shop', ['SHOP-01'], ['src/shop.js']),
    'src/clay.js': '',
    'src/slip.js': '',
    'src/shop.js': "import './clay.js';",
    'src/main.js': "import './shop.js';",
    'test/slip.test.js': "import '../src/slip.js';",
    ...files,
  });

test('an audit shows how the phases are wired, and writes nothing unasked', async () => {
  const project = shop();
  expect(await answer(project, 'milestone', 'audit')).toMatchObject({
    status: 'passed',
    links: [{ from: 'src/shop.js', from_phase: '2', to: 'src/clay.js', to_phase: '1' }],
    unimported: [{ file: 'src/slip.js', phase: '1' }],
  });
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  [requirements('CLAY-01', 'SHOP-01', 'KILN-01'), 'KILN-01 belongs to no phase.'],
  [built('02-shop', [], []), 'SHOP-01 is in no plan that was built.'],
  [{ ...built('02-shop', [], []), ...requirements('CLAY-01') }, 'SHOP-01 is in no plan that was built.'],
  [roadmap(['Clay', done], ['Shop']), 'SHOP-01 is built, in a phase that is not complete.'],
  [{ '.planning/phases/02-shop/02-verification.md': gapsFound() }, expect.stringContaining('Phase 2 is ticked, but')],
])('a tick alone does not pass the audit (%#)', async (files, gap) => {
  const { exitCode, json } = await panJson(shop(files).root, ['milestone', 'audit']);
  expect([exitCode, json.status, json.gaps]).toEqual([1, 'gaps_found', expect.arrayContaining([gap])]);
});

test("concerns are debt, and a checker's gap lowers the status and stays text", async () => {
  const project = shop(built('02-shop', ['SHOP-01'], [], '## Concerns\n\n- Prices round down\n'));
  expect(await answer(project, 'milestone', 'audit')).toMatchObject({
    status: 'tech_debt',
    debt: ['Phase 2: Prices round down'],
  });
  const { file } = await answer(
    project,
    'milestone',
    'audit',
    '1.0',
    '--write',
    '--gap',
    'No "route"\n---\nstatus: passed',
  );
  const { fields } = parseDocument(project.read('.planning/v1.0-milestone-audit.md'), file);
  expect([fields.get('status').text, fields.get('gaps').texts]).toEqual([
    'gaps_found',
    ['No "route" --- status: passed'],
  ]);
});

test('the ledger remembers a gap after its report is written over, and a grave finding fails the audit', async () => {
  const [verification, review] = ['verification', 'review'].map((kind) => `.planning/phases/02-shop/02-${kind}.md`);
  const finding = {
    class: 'logic',
    severity: 'high',
    file: 'src/shop.js',
    summary: 'Sells nothing',
    evidence: "`import './clay.js';`",
  };
  const verdict = { agent: 'pan-reviewer', verdict: 'needs_fixes', findings: [finding] };
  const project = shop({
    [verification]: document({ status: 'gaps_found', gaps: [{ truth: 'It sells', reason: 'sell is a stub' }] }),
    [review]: `\`\`\`pan-verdict\n${JSON.stringify(verdict)}\n\`\`\`\n`,
  });
  for (const report of [verification, review]) await answer(project, 'findings', 'record', report, '--phase', '2');
  project.write({ [verification]: passed });

  expect(await answer(project, 'retro')).toMatchObject({
    first_try_percent: 50,
    patterns: [{ pattern: 'a placeholder in place of behaviour', phases: ['2'] }],
    finding_files: { 'src/shop.js': 1 },
  });
  expect((await answer(project, 'milestone', 'audit')).gaps).toContainEqual(expect.stringContaining('Sells nothing'));
});
