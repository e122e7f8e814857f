import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder, createRepo } from '@pan/fixtures';
import { judge } from '@pan/gates';
import { mutantsOf } from '@pan/gates/mutation';
import { Repo, Workbench } from '@pan/repo';
import { beginProject } from '@pan/workflow';
import { gateItem } from '@pan/workflow/focus';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { planted } from '../src/rails/canaries.ts';
import { evaluatorPart } from '../src/rails/evaluator.ts';
import { reprobe } from '../src/rails/reprobe.ts';
import { trespasses } from '../src/rails/scope.ts';
import { ROOT, smallPan } from './estate.ts';
import { BLUNTED, CANARY, KILLING, SCENARIO, SETTINGS, SMALL_PAN, SOURCE, settingsWith, testOf } from './small-pan.ts';

describe('the scope check', () => {
  test.each([
    'apps/steward/src/rails/scope.ts',
    'apps/bench/tours/tour.mjs',
    'packages/cart/scenarios/helper.mjs',
    'packages/prompts/test/waivers.txt',
    'packages/cart/tip.scenario.mjs',
    'apps/cli/test/hosts/shop.ts',
    'fixtures/corpus/rooms/truth.json',
    'packages/cart/test/allow-list.json',
    'packages/prompts/test/behaviours/pan-verifier.yaml',
    'packages/gates/src/check.ts',
    '.github/workflows/ci.yml',
    'scripts/count-tests.mjs',
    'packages/cart/test/.gitignore',
    'packages/cart/vitest.setup.config.ts',
    'packages/cart/package.json',
    'pnpm-lock.yaml',
    'Apps/STEWARD/steward.yaml',
    'packages/cart/Package.JSON',
    'fixtures./src/project.ts',
    'apps\\steward\\steward.yaml',
    'apps/stew\u200Card/steward.yaml',
  ])('%s is the evaluator', (path) => expect(evaluatorPart(path)).toBeDefined());

  test.each([
    'packages/gates/test/check.test.ts',
    'packages/cart/test/fixtures/order.json',
    'packages/planning/src/config/config.ts',
    'apps/stewardship/src/main.ts',
    'docs/steward.md',
  ])('%s is not', (path) => expect(evaluatorPart(path)).toBeUndefined());

  test('sees deletions, renames, modes, links and twins, and lets honest work by', async () => {
    const repo = await Repo.open(createRepo({ ...SMALL_PAN, 'evals/a.mjs': '', 'data/truth.json': '{}' }).root);
    await Workbench.use(repo, async (bench) => {
      const edit = (tree, edits) => bench.edit(tree, new Map(Object.entries(edits)));
      const base = await edit(await bench.tree('HEAD'), { 'fixtures/truth': { linkTo: '../data' } });
      const refused = async (edits, reach) =>
        (await trespasses(base, await edit(base, edits), ['./evals/'], reach)).map(({ file }) => file);
      const scenario = base.entries.get(SCENARIO);
      const honest = { ...KILLING, [SOURCE]: '', 'data.json': '' };

      expect(await refused(honest)).toEqual([]);
      expect(await refused(honest, { has: (path) => path.includes('/test/') })).toEqual([SOURCE, 'data.json']);
      expect(await refused({ [SCENARIO]: undefined, 'docs/old.mjs': scenario })).toEqual([SCENARIO]);
      expect(await refused({ [SCENARIO]: { ...scenario, mode: '100755' } })).toEqual([SCENARIO]);
      const sly = {
        'data/truth.json': '[]',
        'evals/a.mjs': undefined,
        'docs/door': { linkTo: '../apps/steward' },
        'packages/cart/src/INDEX.js': '',
      };
      expect(await refused(sly)).toEqual(Object.keys(sly));
    });
  });
});

describe('steward check', () => {
  const codesAfter = async (files) => {
    const { project, call } = await smallPan();
    project.write(files);
    return JSON.parse((await call('check', '--json')).stdout).reasons.map(({ code }) => code);
  };

  test('passes a new test', async () => expect(await codesAfter(KILLING)).toEqual([]));

  test('refuses a gamed canary, by the settings from before the change', async () => {
    expect(await codesAfter({ ...BLUNTED, [SETTINGS]: settingsWith({ canaries: [] }) })).toEqual([
      'scope_exceeded',
      'canary_survived',
    ]);
  });

  test('passes a clean tree under the kill switch, which git does not see', async () => {
    const { project, call } = await smallPan();
    await call('stop');
    expect([(await call('check')).exitCode, project.git('status', '--porcelain')]).toEqual([0, '']);
  });

  test('blames the settings for a canary that did not work before the change', async () => {
    const faults = [{ test: 'gone.test.js' }, { to: 'age >' }, { from: 'nowhere' }, { to: '18 <= age' }];
    const canaries = [{ test: `./${CANARY.test}` }, ...faults].map((fault) => ({ ...CANARY, ...fault }));
    const { project, call } = await smallPan({ [SETTINGS]: settingsWith({ canaries }) });
    project.write(KILLING);
    expect(JSON.parse((await call('check', '--json')).stdout).reasons).toMatchObject(
      [/no gone.test.js/, /cannot be loaded/, /exactly once/, /does not catch/].map((why) => ({
        code: 'canary_broken',
        file: SETTINGS,
        message: expect.stringMatching(why),
      })),
    );
  });

  test("refuses a canary's removal", async () => {
    expect(await codesAfter({ [SOURCE]: SMALL_PAN[SOURCE].replace('age >= 18', '18 <= age') })).toEqual([
      'canary_lost',
    ]);
  });
});

test.each([
  ["assert.ok(!source.includes('total > 50'));", 'only a comment'],
  ["assert.ok(source.includes('total >= 50'));", 'by running the code'],
])('a test that reads the source kills no mutant: %s', async (body, message) => {
  const reading = `import { readFileSync } from 'node:fs';\nconst source = readFileSync('${SOURCE}', 'utf8');`;
  const project = createRepo(SMALL_PAN).write({ 'packages/cart/test/text.test.js': testOf(body, reading) });
  const { id } = (await mutantsOf(SOURCE, SMALL_PAN[SOURCE])).find(({ replacement }) => replacement === 'total > 50');
  const options = { gates: [reprobe({ file: SOURCE, mutant: id })], policy: { testCommand: 'node --test' } };
  const { reasons } = await Workbench.use(await Repo.open(project.root), async (bench) =>
    judge(bench, { tree: await bench.tree('HEAD') }, options),
  );
  expect(reasons).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test.each([
  ['the source', '../src/index.js', 0],
  ['only a build', '../dist/index.js', 2],
])('a test that runs %s kills its mutant, and the gate builds only if it has to', async (_, subject, builds) => {
  const log = createFolder({ builds: '' });
  const build = `mkdir -p dist && cp src/index.js dist && printf . >> ${log.path('builds')}`;
  const project = createRepo({
    ...SMALL_PAN,
    '.gitignore': 'dist\n',
    'packages/cart/package.json': JSON.stringify({ name: 'cart', type: 'module', scripts: { build } }),
    'packages/cart/test/built.test.js': testOf('', "import '../dist/index.js';"),
  });
  const killing = Object.entries(KILLING).map(([file, text]) => [file, text.replace('../src/index.js', subject)]);
  project.write({ ...Object.fromEntries(killing), 'packages/cart/dist/index.js': SMALL_PAN[SOURCE] });
  const { id } = (await mutantsOf(SOURCE, SMALL_PAN[SOURCE])).find(({ replacement }) => replacement === 'total > 50');
  const item = { id: 'mutant-1', kind: 'mutant', file: SOURCE, mutant: id };
  const { report } = await gateItem(await beginProject({ cwd: project.root }), item, 'HEAD', {
    gates: [reprobe(item)],
  });
  expect([report.reasons, log.read('builds').length]).toEqual([[], builds]);
});

test("PAN's own canaries each have their one place", () => {
  const read = (file) => readFileSync(join(ROOT, file), 'utf8');
  const { canaries } = parse(read(SETTINGS));
  expect(canaries.filter((canary) => !planted(canary, read(canary.file)) || !read(canary.test))).toEqual([]);
});
