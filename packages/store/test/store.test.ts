import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { appendJsonl, parseJsonl, readText, withLock, writeAtomic } from '../src/index.ts';

test('concurrent edits under the lock lose nothing', async () => {
  const folder = createFolder({ count: '0' });
  const increment = async () =>
    writeAtomic(folder.path('count'), String(Number(await readText(folder.path('count'))) + 1));
  await Promise.all(Array.from({ length: 30 }, () => withLock(folder.root, increment)));
  expect(folder.read('count')).toBe('30');
  expect(folder.exists('.pan.lock')).toBe(false);
});

test('a failure inside the lock releases it', async () => {
  const folder = createFolder();
  await expect(withLock(folder.root, () => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
  expect(folder.exists('.pan.lock')).toBe(false);
});

test('a missing file is undefined, and an unreadable one is an error', async () => {
  const folder = createFolder({ 'folder/file': '' });
  expect(await readText(folder.path('absent'))).toBeUndefined();
  await expect(readText(folder.path('folder'))).rejects.toThrow('EISDIR');
});

test('an append after a torn line starts a line of its own', async () => {
  const folder = createFolder({ log: '\uFEFF{"n":1}\r\n{"n":' });
  await appendJsonl(folder.path('log'), [{ n: 3 }, { text: 'two\nlines' }]);
  expect(parseJsonl(folder.read('log'))).toEqual({
    records: [{ n: 1 }, { n: 3 }, { text: 'two\nlines' }],
    damaged: [2],
  });
});
