import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { bare, copyOfWorkspace, library, npm, succeeded } from './stranger.ts';
import { PUBLISHED, ROOT, tarballOf } from './workspace.ts';

const [UNIVERSAL, INTERNAL] = ['A rule for every user.', 'A rule for the maintainers alone.'];

/** Promotes a rule for a denial that the trace has, with the real verb. */
function promote(checkout, scope, rule) {
  const event = { at: new Date().toISOString(), type: 'denied', agent: 'pan-executor', why: scope };
  checkout.write({ '.planning/optimization/traces/newer.jsonl': `${JSON.stringify(event)}\n` });
  const pan = (...args) => succeeded(bare(checkout.root, 'node', `${ROOT}/apps/cli/dist/pan-tools.cjs`, ...args));
  const [{ id }] = JSON.parse(pan('learn')).patterns;
  pan('learn', 'promote', '--pattern', id, '--scope', scope, '--rule', rule);
}

const holds = (folder, text) => spawnSync('grep', ['-rqF', text, folder]).status === 0;

test('a universal learning reaches every host, and an internal one no tarball and no install', () => {
  const checkout = copyOfWorkspace();
  promote(checkout, 'universal', UNIVERSAL);
  promote(checkout, 'internal', INTERNAL);
  checkout.commit();

  // The first is what a git URL installs, and builds the apps. The others are what a release publishes.
  const packs = createFolder();
  npm(checkout.root, 'npm', 'pack', `--pack-destination=${packs.root}`);
  const filters = PUBLISHED.map(({ name }) => `--filter=${name}`).join(' ');
  const steps = `pnpm ${filters} pack --pack-destination=${packs.root}`;
  npm(checkout.root, 'node', '--eval', `import('./scripts/pnpm.mjs').then(({ withPnpm }) => withPnpm('${steps}'))`);
  const tarballs = readdirSync(packs.root);
  expect(tarballs).toHaveLength(PUBLISHED.length + 1);
  for (const tarball of tarballs)
    succeeded(spawnSync('tar', ['-xzf', tarball, '--one-top-level'], { cwd: packs.root }));
  const unpacked = (name) => packs.path(tarballOf(PUBLISHED.find((one) => one.name === name)).replace(/\.tgz$/, ''));
  expect(holds(unpacked('@pan/learning'), UNIVERSAL)).toBe(true);
  expect([holds(checkout.path('packages/learning'), INTERNAL), holds(packs.root, INTERNAL)]).toEqual([true, false]);

  const project = library({ '.planning/roadmap.md': '### Phase 1: Halves\n' });
  succeeded(bare(project.root, 'node', `${unpacked('@pan/installer')}/package/dist/pan-install.cjs`, '--all'));
  for (const folder of ['.claude', '.codex', '.gemini', '.opencode', '.github']) {
    const brief = bare(project.root, 'node', `${folder}/pan/pan.cjs`, 'brief', 'pan-executor', '--phase', '1');
    expect(succeeded(brief), folder).toContain(UNIVERSAL);
  }
  expect(holds(project.root, INTERNAL)).toBe(false);
});
