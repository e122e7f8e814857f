import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { withLock } from '../src/index.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A writer that finds the lock held by process `pid`. */
function behind(pid) {
  const folder = createFolder();
  const holdAs = (name) => {
    const claim = folder.path(`.pan.lock/${pid}-${name}`);
    rmSync(folder.path('.pan.lock'), { recursive: true, force: true });
    mkdirSync(claim, { recursive: true });
    utimesSync(claim, new Date(), new Date());
  };
  holdAs('first');
  let outcome = 'waiting';
  withLock(folder.root, async () => 'entered').then(
    (value) => (outcome = value),
    ({ code }) => (outcome = code),
  );
  const after = async (seconds) => {
    await vi.advanceTimersByTimeAsync(seconds * 1000);
    return outcome;
  };
  return { after, holdAs };
}

test('the lock of a killed process is taken after a few seconds', async () => {
  const { after } = behind(spawnSync(process.execPath, ['--version']).pid);
  expect(await after(4)).toBe('waiting');
  expect(await after(2)).toBe('entered');
});

test('a holder that is stalled keeps the lock, but a reused process id does not keep it for ever', async () => {
  const { after } = behind(process.pid);
  expect(await after(45)).toBe('waiting');
  expect(await after(10)).toBe('entered');
});

test('a writer waits for as long as the lock changes hands', async () => {
  const { after, holdAs } = behind(process.pid);
  for (const name of ['second', 'third', 'fourth']) {
    expect(await after(40)).toBe('waiting');
    holdAs(name);
  }
});

test('a writer gives up on one holder that is at work for over a minute', async () => {
  const { root } = createFolder();
  withLock(root, () => new Promise(() => {}));
  const second = withLock(root, async () => 'entered').catch(({ code }) => code);
  await vi.advanceTimersByTimeAsync(61_000);
  expect(await second).toBe('locked');
});

test('a folder that is missing is an error at once', async () => {
  await expect(withLock(createFolder().path('absent'), async () => {})).rejects.toThrow('ENOENT');
});
