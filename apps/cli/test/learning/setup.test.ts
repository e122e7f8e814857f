import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createFolder, fingerprint } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { pan } from '../pan.ts';
import { bench } from './bench.ts';

/** Expects each command line to be refused with its code, and all of them to leave both folders as they were. */
async function expectRefused({ project, home, pan }, cases) {
  const before = [fingerprint(project.root), fingerprint(home.root)];
  for (const [code, ...args] of cases) {
    const { exitCode, error } = await pan(['experiment', ...args]);
    expect([exitCode, error?.code], args.join(' ')).toEqual([2, code]);
  }
  expect([fingerprint(project.root), fingerprint(home.root)]).toEqual(before);
}

test('a new experiment is a clean repository of its own, with the idea and PAN in it', async () => {
  const { experiment, at, home } = bench();
  expect(await experiment('new md-lint --idea idea.md')).toMatchObject({ runtime: 'claude', budget: 80 });
  expect(readFileSync(at('md-lint/.planning/idea.md'), 'utf8')).toContain('Double numbers');
  expect(home.git('-C', at('md-lint'), 'status', '--porcelain')).toBe('');
  expect(home.git('-C', at('md-lint'), 'ls-files')).toContain('.claude/agents/pan-planner.md');
  expect(await experiment('manifest md-lint')).toMatchObject({ slug: 'md-lint', path: at('md-lint') });
  expect((await experiment('list')).experiments).toMatchObject([{ name: 'md-lint', status: 'pending' }]);
});

test('the next command is told with its root', async () => {
  const { project, home, env } = bench();
  const root = home.path('my lab');
  const { stdout } = await pan(project.root, ['experiment', 'new', 'a', '--idea', 'idea.md', '--root', root], { env });
  expect(stdout).toContain(`pan experiment run a --root '${root}'`);
});

test('no verb takes a bad slug', async () => {
  const slugs = ['..', '.', '../x', 'a/b', 'a\\b', '/tmp', 'Caps', 'a b', '', 'a--b', 'a-', 'é', 'a\n', 'a'.repeat(41)];
  await expectRefused(bench(), [
    ...[...slugs, 'a'.repeat(5000)].map((slug) => ['bad_slug', 'new', slug, '--idea', 'idea.md']),
    ...['manifest', 'run', 'status', 'stop', 'harvest', 'archive'].map((verb) => ['bad_slug', verb, '../bin']),
    ['bad_slug', 'delete', '..', '--confirm'],
    ['bad_slug', 'new', '--idea', 'idea.md', '--', '-x'],
    ['usage', 'new', '-dash', '--idea', 'idea.md'],
  ]);
});

test('a root inside the repository is refused, however it is reached', async () => {
  const site = bench();
  const { project, home } = site;
  symlinkSync(project.root, home.path('link'));
  symlinkSync(project.path('not/yet'), home.path('dangling'));
  home.write({ 'pan/packages/learning/package.json': '{ "name": "@pan/learning" }' });
  const roots = ['.', 'lab', '..lab', project.path('a/../b'), '~/link', '~/link/deep/er', '~/dangling', '~/pan/lab'];
  await expectRefused(site, [
    ...roots.map((root) => ['root_inside_repository', 'new', 'a', '--idea', 'idea.md', '--root', root]),
    ['not_a_folder', 'new', 'a', '--idea', 'idea.md', '--root', '~/bin/claude'],
    ['usage', 'list', '--root', ''],
  ]);
});

test('the setting names the root, unless --root does', async () => {
  const { project, home, experiment } = bench();
  project.write({ '.planning/config.json': '{ "experiments_root": "~/lab" }' });
  expect((await experiment('list')).root).toBe(home.path('lab'));
  expect((await experiment(`list --root ${project.root}-lab`)).root).toBe(`${project.root}-lab`);
});

test('what is there already is never written over, archived or deleted', async () => {
  const site = bench();
  const { home, at, experiment } = site;
  await experiment('new real --idea idea.md');
  home.write({ 'pan-experiments/photos/a.jpg': 'x', 'pan-experiments/file': 'x' });
  home.write({ 'pan-experiments/copy/.planning/experiment.json': readFileSync(at('real/.planning/experiment.json')) });
  symlinkSync(at('real'), at('alias'));
  symlinkSync(at('nowhere'), at('dangling'));
  const others = ['photos', 'file', 'copy', 'alias', 'dangling'];
  await expectRefused(site, [
    ...['real', ...others].map((slug) => ['experiment_exists', 'new', slug, '--idea', 'idea.md']),
    ...others.map((slug) => ['not_an_experiment', 'delete', slug, '--confirm']),
    ...others.map((slug) => ['not_an_experiment', 'archive', slug]),
    ['not_confirmed', 'delete', 'real'],
    ['no_such_experiment', 'delete', 'absent', '--confirm'],
    ['unknown_host', 'new', 'b', '--idea', 'idea.md', '--runtime', 'vim'],
    ['usage', 'new', 'b', '--idea', 'idea.md', '--budget', '0'],
    ['usage', 'run', 'real', '--timeout', '0'],
    ['usage', 'harvest'],
  ]);
  expect((await experiment('list')).experiments).toHaveLength(1);
});

test('an experiment whose records are damaged can still be listed and deleted', async () => {
  const { experiment, home } = bench();
  await experiment('new a --idea idea.md');
  home.write({ 'pan-experiments/a/.git/HEAD': null, 'pan-experiments/a/.planning/autodev/x/blackbox.jsonl': '{' });
  expect((await experiment('list')).experiments).toHaveLength(1);
  expect((await experiment('delete a --confirm')).exitCode).toBe(0);
});

test('an install that fails leaves nothing behind', async () => {
  const { experiment, at } = bench();
  expect((await experiment('new a --idea idea.md', { INSTALL: 'fails' })).error.message).toBe('The disk is full.');
  expect(existsSync(at())).toBe(false);
});

test('archiving frees the slug, and deleting follows no link', async () => {
  const { experiment, at } = bench();
  const outside = createFolder({ 'kept.txt': 'x' });
  await experiment('new a --idea idea.md');
  symlinkSync(outside.root, at('a/link'));
  const { name } = await experiment('archive a');
  expect((await experiment('list')).experiments).toEqual([]);
  expect((await experiment('list --status archived')).experiments).toMatchObject([{ name, slug: 'a' }]);
  expect((await experiment(`delete ${name} --confirm`, { PAN_UNATTENDED: '1' })).error.code).toBe('person_only');
  await experiment(`delete ${name} --confirm`);
  expect([existsSync(at(name)), outside.exists('kept.txt')]).toEqual([false, true]);
});

describe('an idea', () => {
  const CLEAN = '---\ntitle: Lint: a tool\nruntime_preference: "Codex" # or another\nbudget: 12\n---\n# Café\n';
  const WINDOWS = `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`;

  test('saved on Windows is the same idea', async () => {
    const { project, pan, at } = bench();
    project.write({ 'my idea.MD': WINDOWS });
    const made = await pan(['experiment', 'new', 'a', '--idea', 'my idea.MD']);
    expect(made).toMatchObject({ runtime: 'codex', budget: 12 });
    expect(readFileSync(at('a/.planning/idea.md'), 'utf8')).toBe(CLEAN);
  });

  test('needs no frontmatter, and a rule in it is none', async () => {
    const { project, experiment } = bench();
    project.write({ 'idea.md': 'A shop\n\n---\nbudget: small\n---\n' });
    expect(await experiment('new a --idea idea.md')).toMatchObject({ budget: 80 });
  });

  test('that cannot be used is refused', async () => {
    const site = bench();
    const ideas = {
      empty: ' \n',
      latin: Buffer.from('Café', 'latin1'),
      wide: Buffer.from(WINDOWS, 'utf16le'),
      bare: '---\nbudget: 12\n---\n\n',
      binary: 'PK\0\0',
      blank: (await site.experiment('template')).text.replace('80', '40'),
      dollars: '---\nbudget: $500\n---\nA shop',
      huge: 'a'.repeat(3_000_000),
    };
    site.project.write(ideas);
    const files = [...Object.keys(ideas), 'absent', '.'];
    await expectRefused(
      site,
      files.map((file) => ['bad_idea', 'new', 'a', '--idea', file]),
    );
  });
});
