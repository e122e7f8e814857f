import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { isInside, pathWithin, realPathOf } from '../src/index.ts';

test('follows links as far as a write would, even to a file that is not there yet', () => {
  const root = realpathSync(createFolder({ 'real/kept.txt': '' }).root);
  symlinkSync('real', join(root, 'linked'));
  symlinkSync('linked/new.txt', join(root, 'dangling'));
  symlinkSync('loop', join(root, 'loop'));

  expect(realPathOf(join(root, 'linked/a/b.txt'))).toBe(join(root, 'real/a/b.txt'));
  expect(realPathOf(join(root, 'dangling'))).toBe(join(root, 'real/new.txt'));
  expect(realPathOf(join(root, 'loop/a'))).toBe(join(root, 'loop/a'));
  expect(realPathOf(join(root, 'linked/kept.txt/a'))).toBe(join(root, 'real/kept.txt/a'));
});

test('tells what is inside a folder from what only starts like it', () => {
  expect(pathWithin('/shop', '/shop/..hidden/a')).toBe('..hidden/a');
  expect(pathWithin('/shop', '/shop')).toBe('');
  expect(['/shop', '/shopping', '/'].map((path) => isInside('/shop', path))).toEqual([true, false, false]);
});
