import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { createFolder, createRepo } from '@pan/fixtures';
import Ajv from 'ajv';
import { describe, expect, test, vi } from 'vitest';
import { pan, panJson } from '../pan.ts';
import { builtShop, bytesOf, CLEAR, CODE, clearTest, codesOf, HEADER, REGRESSION, TOTAL } from './shop.ts';

const CONFIG = '.planning/config.json';
const config = (workflow) => ({ [CONFIG]: JSON.stringify({ workflow }) });

// The test of `clear` would pass if it began at the second item too.
const SURVIVOR = 'No test notices when `0` becomes `1`.';
const shopIn = (workflow, work) => builtShop({ start: config(workflow), work });
const changed = () => createRepo(CODE).write({ 'src/cart.js': TOTAL + CLEAR, 'test/clear.test.js': clearTest() });
const mutate = async ({ root }, ...args) => (await panJson(root, ['verify', 'mutate', ...args])).json;
const findingsOf = async ({ root }) => (await panJson(root, ['findings', 'list'])).json.findings;

describe('a phase', () => {
  test('by default only warns of a survivor, and the gate writes nothing', async () => {
    const shop = shopIn({});
    const before = bytesOf(shop);
    const { json } = await panJson(shop.root, ['phase', 'gate', '1']);
    expect(json).toMatchObject({
      ok: true,
      warnings: expect.arrayContaining([expect.objectContaining({ code: 'mutant_survived', message: SURVIVOR })]),
    });
    expect(bytesOf(shop)).toEqual(before);
    await pan(shop.root, ['phase', 'complete', '1']);
    expect(await findingsOf(shop)).toMatchObject([
      { class: 'test_gap', status: 'open', file: 'src/cart.js', line: 6, summary: SURVIVOR },
    ]);
  });

  test('is judged by the mode at its base', async () => {
    const shop = shopIn({ mutation_gate: 'gate' }, config({ mutation_gate: 'off' }));
    expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['mutant_survived', 'policy_changed']);
  });

  test('does not pass on mutants that the budget cut off', async () => {
    expect(await codesOf(shopIn({ mutation_gate: 'gate', mutation_budget: 0 }), 'phase', 'gate', '1')).toEqual([
      'mutation_not_checked',
    ]);
  });

  test('whose tests are refused tries no mutants', async () => {
    const { stdout, stderr } = await pan(shopIn({}, REGRESSION).root, ['phase', 'gate', '1']);
    expect(stdout).toMatch(/mutation +Not checked\. The tests come first/);
    expect(stderr).not.toContain('mutants');
  });

  test('records a survivor once, and closes it when a test kills it', async () => {
    const shop = shopIn({});
    const { opened } = (await mutate(shop, '--phase', '1')).findings;
    expect(opened).toHaveLength(1);
    expect((await mutate(shop, '--phase', '1', '--budget', '0')).findings).toEqual({ opened: [], fixed: [] });
    shop.write({
      'test/clear.test.js': clearTest(
        'let asked; clear({ slice: (...args) => (asked = args) }); assert.deepEqual(asked, [0, 0]); assert.ok(clear([]));',
      ),
    });
    expect((await mutate(shop, '--phase', '1')).findings).toEqual({ opened: [], fixed: opened });
  });
});

test('a check tries mutants only when asked to', async () => {
  const { root } = changed();
  expect((await panJson(root, ['check'])).json.facts).not.toHaveProperty('mutation');
  const { stdout, exitCode } = await pan(root, ['check', '--mutate']);
  expect(stdout).toContain(`${SURVIVOR}\n  - 6 │   return cart.slice(0, 0);\n  + 6 │   return cart.slice(1, 0);`);
  expect(exitCode).toBe(0);
});

test('a person can accept one survivor', async () => {
  const shop = changed();
  const { reasons } = await mutate(shop, '--gate');
  const [, selector] = /--accept (\S+)/.exec(reasons[0].fix);
  expect(await mutate(shop, '--gate', '--accept', selector)).toMatchObject({
    ok: true,
    accepted: [{ code: 'mutant_survived' }],
  });
});

test('a report that is kept in the project does not part the shards, and an empty shard says that it is', async () => {
  const shop = changed();
  const shard = (part) => mutate(shop, '--budget', '0', '--shard', part, '--report', shop.path(`${part[0]}.json`));
  for (const part of ['1/2', '2/2']) await shard(part);
  expect((await panJson(shop.root, ['verify', 'mutate-merge', '1.json', '2.json'])).json.error).toBeUndefined();
  expect((await shard('9/9')).facts.mutation.reason).toContain('other shards');
});

test('shards merge into the whole run, whose report fits the schema, and nothing less will do', async () => {
  const [shop, out] = [changed(), createFolder()];
  const whole = await mutate(shop, '--gate', '--sample', '2', '--report', out.path('whole.json'));
  expect(whole.mutation.counts.not_sampled).toBe(1);
  for (const shard of [1, 2])
    await mutate(shop, '--gate', '--sample', '2', '--shard', `${shard}/2`, '--report', out.path(`${shard}.json`));
  const merge = async (...args) => (await panJson(out.root, ['verify', 'mutate-merge', ...args])).json;
  expect(await merge('2.json', '1.json', '--report', 'merged.json')).toEqual(whole);
  expect(JSON.parse(out.read('merged.json'))).toEqual(JSON.parse(out.read('whole.json')));

  const schemaFile = createRequire(import.meta.url).resolve(
    'mutation-testing-report-schema/mutation-testing-report-schema.json',
  );
  const validate = new Ajv({ validateFormats: false }).compile(JSON.parse(readFileSync(schemaFile, 'utf8')));
  expect([validate(JSON.parse(out.read('whole.json'))), validate.errors]).toEqual([true, null]);

  await mutate(shop, '--gate', '--seed', '5', '--budget', '0', '--shard', '2/2', '--report', out.path('other.json'));
  out.write({ 'short.json': out.read('2.json').slice(0, -20) });
  const refusals = await Promise.all(
    [
      ['1.json'],
      ['1.json', '1.json', '2.json'],
      ['1.json', 'other.json'],
      ['1.json', 'whole.json'],
      ['1.json', 'short.json'],
      [],
    ].map(async (files) => (await merge(...files)).error.message),
  );
  expect(refusals).toEqual([
    'Shard 2/2 is missing.',
    'Shard 1/2 is given twice.',
    'The shards come from different changes or settings.',
    'The shards divide the run in different ways.',
    "short.json is not a mutation report of PAN's, or is cut short.",
    'There are no shards to merge.',
  ]);
});

test.each([
  ['--shard', '0/2'],
  ['--shard', '3/2'],
  ['--sample', '0'],
  ['--phase', '1', '--base', 'main'],
])('refuses %s %s', async (...args) => {
  expect((await pan(createFolder().root, ['verify', 'mutate', ...args])).exitCode).toBe(2);
});

test('killed in the middle of a mutant, it leaves the project as it was and no test running', async () => {
  const temp = createFolder();
  const mark = temp.path('pid');
  const stall = `if (clear([1]).length) { fs.writeFileSync(${JSON.stringify(`${mark}.new`)}, String(process.pid)); fs.renameSync(${JSON.stringify(`${mark}.new`)}, ${JSON.stringify(mark)}); setInterval(() => {}, 1000); }`;
  const shop = changed().write({
    'test/clear.test.js': `${HEADER}import fs from 'node:fs';\nimport { clear } from '../src/cart.js';\ntest('stalls', () => { ${stall} });`,
  });
  const before = bytesOf(shop);
  const bin = fileURLToPath(new URL('../../dist/pan.cjs', import.meta.url));
  const child = spawn(process.execPath, [bin, 'verify', 'mutate'], {
    cwd: shop.root,
    env: { ...process.env, TMPDIR: temp.root },
    stdio: 'ignore',
  });
  await vi.waitUntil(() => existsSync(mark), { timeout: 80_000 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', temp.read('pid')], { encoding: 'utf8' }).stdout;
  await expect.poll(state, { timeout: 60_000 }).not.toMatch(/^\s*[^Z\s]/);
  expect(bytesOf(shop)).toEqual(before);
});
