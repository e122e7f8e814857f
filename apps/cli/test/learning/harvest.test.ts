import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, linkSync, renameSync, symlinkSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bench } from './bench.ts';

async function withRecords() {
  const site = bench();
  await site.experiment('new a --idea idea.md');
  site.home.write({
    'private/key.md': 'Outside',
    'pan-experiments/a/src/a.js': 'code',
    'pan-experiments/a/.planning/project.md': 'A secret plan',
    'pan-experiments/a/.planning/state.md': '# State\n',
    'pan-experiments/a/.planning/phases/01-a/01-01-summary.md': 'Built',
  });
  return site;
}

const pathsOf = ({ harvests: [{ files }] }) => files.map(({ path }) => path.replace('planning/', ''));
const RECORDS = ['experiment.json', 'phases/01-a/01-01-summary.md', 'state.md'];

test('a harvest has the records and their checksums, stays out of git, and has the idea only if asked', async () => {
  const { experiment, project } = await withRecords();
  expect(pathsOf(await experiment('harvest a --include-idea'))).toEqual([...RECORDS, 'idea.md', 'project.md'].sort());
  expect(pathsOf(await experiment('harvest a'))).toEqual(RECORDS);
  expect(project.exists('experiments/a/planning/idea.md')).toBe(false);
  const { files } = JSON.parse(project.read('experiments/a/harvest.json'));
  const sums = files.map(({ path }) =>
    createHash('sha256')
      .update(project.read(`experiments/a/${path}`))
      .digest('hex'),
  );
  expect(files.map(({ sha256 }) => sha256)).toEqual(sums);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a second harvest keeps the records that the experiment no longer shows, and neither takes code', async () => {
  const { experiment, home, project } = await withRecords();
  await experiment('harvest a');
  home.write({
    'pan-experiments/a/.planning/phases/01-a/01-01-summary.md': null,
    'pan-experiments/a/.planning/phases/01-a/spike.js': 'code',
    'pan-experiments/a/.planning/autodev/1/undone/package.json': '{}',
  });
  expect(pathsOf(await experiment('harvest a'))).toEqual(RECORDS);
  expect(project.read('experiments/a/planning/phases/01-a/01-01-summary.md')).toBe('Built');
});

test('a harvest follows no link, and names what it left out', async () => {
  const { experiment, home, at } = await withRecords();
  symlinkSync(home.path('private'), at('a/.planning/optimization'));
  symlinkSync(home.path('private/key.md'), at('a/.planning/phases/file.md'));
  symlinkSync('../idea.md', at('a/.planning/phases/idea.md'));
  symlinkSync('.', at('a/.planning/phases/loop'));
  linkSync(home.path('private/key.md'), at('a/.planning/phases/hard.md'));
  execFileSync('mkfifo', [at('a/.planning/phases/pipe')]);
  const result = await experiment('harvest a');
  expect(pathsOf(result)).toEqual(RECORDS);
  expect(result.harvests[0].skipped).toHaveLength(6);

  renameSync(at('a/.planning'), home.path('private/planning'));
  symlinkSync(home.path('private/planning'), at('a/.planning'));
  expect((await experiment('harvest a')).error.message).toContain('.planning is a link');
});

test("a harvest takes the place of neither the user's folder nor another experiment's harvest", async () => {
  const { experiment, project, at } = await withRecords();
  await experiment('new b --idea idea.md');
  project.write({ 'experiments/b/planning/mine.md': 'Mine' });
  const all = await experiment('harvest --all');
  expect(all).toMatchObject({ exitCode: 1, harvests: [{ slug: 'a' }], left: [{ name: 'b' }] });
  expect((await experiment('harvest b --prune')).error.code).toBe('harvest_in_the_way');
  expect([project.read('experiments/b/planning/mine.md'), existsSync(at('b'))]).toEqual(['Mine', true]);

  expect((await experiment('harvest a --prune')).harvests[0].archived_as).toMatch(/a-archived-/);
  await experiment('new a --idea idea.md');
  expect((await experiment('harvest a')).error.message).toContain('an earlier experiment');
});

test('a harvest that has been altered is not read, and the next one does not make it sound', async () => {
  const { experiment, pan, project, home } = await withRecords();
  const summary = 'planning/phases/01-a/01-01-summary.md';
  for (const [file, content, fault] of [
    ['planning/findings.jsonl', '', 'has been added'],
    ['planning/state.md', null, 'is gone'],
    ['harvest.json', '{', 'is damaged'],
    [summary, 'Forged', 'has changed'],
  ]) {
    await experiment('harvest a');
    project.write({ 'experiments/a/planning/.DS_Store': '' });
    expect((await pan(['learn', '--experiment', 'a'])).exitCode).toBe(0);
    project.write({ [`experiments/a/${file}`]: content });
    expect((await pan(['learn', '--experiment', 'a'])).error.message).toContain(`${file} ${fault}`);
  }
  expect((await pan(['learn', 'promote', '--pattern', 'P-1'])).error.code).toBe('harvest_altered');
  home.write({ [`pan-experiments/a/.${summary}`]: null });
  expect((await experiment('harvest a')).harvests[0].skipped).toMatchObject([{ why: 'it is not as it was harvested' }]);
});

test('one that has yet to run is not archived with the rest, and the answer says so', async () => {
  const { experiment, at } = await withRecords();
  expect(await experiment('harvest --all --prune')).toMatchObject({
    exitCode: 0,
    left: [{ name: 'a', why: expect.stringContaining('yet to run') }],
  });
  expect(existsSync(at('a'))).toBe(true);
});

test('a record past a limit is left out, and too many are refused before any is copied', async () => {
  const { experiment, home, at } = await withRecords();
  const sparse = (name, megabytes) => {
    home.write({ [`pan-experiments/a/.planning/phases/${name}`]: '' });
    truncateSync(at(`a/.planning/phases/${name}`), megabytes * 2 ** 20);
  };
  sparse('large.log', 51);
  sparse(`${'deep/'.repeat(17)}a.md`, 0);
  const { skipped } = (await experiment('harvest a')).harvests[0];
  expect(skipped.map(({ why }) => why)).toEqual(['it is more than 16 folders deep', 'it is over 50 MB']);
  for (let n = 0; n < 11; n++) sparse(`${n}.log`, 50);
  expect((await experiment('harvest a')).error.code).toBe('too_large');
});
