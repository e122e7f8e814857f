import { mkdirSync, renameSync, rmdirSync, utimesSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { expect, onTestFinished, test, vi } from 'vitest';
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

test.each([
  ['gives up on one holder after a minute', false, 'locked'],
  ['waits longer for a lock that changes hands', true, 'entered'],
])('a writer %s', async (_, changesHands, outcome) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const folder = createFolder();
  const [lock, next] = [folder.path('.pan.lock'), folder.path('next')];
  const handOver = () => {
    mkdirSync(next);
    // Fresh for as long as the test's clock runs.
    utimesSync(next, new Date('2099-01-01'), new Date('2099-01-01'));
    renameSync(next, lock);
  };
  handOver();
  let result;
  const waiting = withLock(folder.root, async () => 'entered').then(
    (value) => (result = value),
    ({ code }) => (result = code),
  );
  for (let turn = 0; turn < 3; turn++) {
    // The writer sets a timer each time that it finds the lock taken.
    const pauses = timers.mock.calls.length;
    while (!result && timers.mock.calls.length === pauses) await new Promise(setImmediate);
    if (changesHands) handOver();
    vi.setSystemTime(Date.now() + 40_000);
  }
  rmdirSync(lock);
  expect(await waiting).toBe(outcome);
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
