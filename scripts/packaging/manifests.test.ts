import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { expect, inject, test } from 'vitest';
import { succeeded } from './stranger.ts';
import { LIBRARIES, PUBLISHED, ROOT, tarballOf } from './workspace.ts';

const pathOf = (manifest) => join(inject('tarballs'), tarballOf(manifest));

test.each(PUBLISHED)('$name passes publint, and has a README and the licence', async (manifest) => {
  const tarball = new Uint8Array(readFileSync(pathOf(manifest))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  const files = succeeded(spawnSync('tar', ['-tzf', pathOf(manifest)], { encoding: 'utf8' })).split('\n');
  expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']));
});

test.each(LIBRARIES)('$name has the right types', (manifest) => {
  const attw = join(ROOT, 'node_modules/.bin/attw');
  const args = [pathOf(manifest), '--profile=esm-only', '--no-definitely-typed'];
  succeeded(spawnSync(attw, args, { encoding: 'utf8' }));
});

test('a package that was never released has a changeset', () => {
  const folder = join(ROOT, '.changeset');
  const changesets = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const isAnnounced = ({ name, version }) =>
    version !== '0.0.0' || changesets.some((text) => text.includes(`'${name}'`));
  expect(PUBLISHED.filter((manifest) => !isAnnounced(manifest)).map(({ name }) => name)).toEqual([]);
});
