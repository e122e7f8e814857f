import fs, { chmodSync, lstatSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { createFolder } from '@pan/fixtures';
import { afterEach, expect, test, vi } from 'vitest';
import { appendJsonl, ioFailure, readText, withLock, writeAtomic } from '../src/index.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const refusal = (code) => Object.assign(new Error(code), { code, syscall: 'write' });
const failureOf = (promise) => promise.then(() => undefined, ioFailure);

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the file system is read-only'],
  ['EACCES', 'permission is denied'],
])('a write that ends in %s keeps the old text, and names the file and the cause', async (code, cause) => {
  const folder = createFolder({ notes: 'old' });
  const write = fs.writeFileSync;
  vi.spyOn(fs, 'writeFileSync').mockImplementationOnce((path, text) => {
    write(path, text.slice(0, 1));
    throw refusal(code);
  });
  syncBuiltinESMExports();
  const { message } = await failureOf(writeAtomic(folder.path('notes'), 'new'));
  expect(message).toBe(`${folder.path('notes')} cannot be used: ${cause} (${code}).`);
  expect([folder.read('notes'), readdirSync(folder.root)]).toEqual(['old', ['notes']]);
});

test('records that fit only in part are taken back', async () => {
  const folder = createFolder({ log: '{"n":1}\n' });
  const file = await fs.promises.open(folder.path('log'), 'a+');
  const write = file.write.bind(file);
  vi.spyOn(file, 'write')
    .mockImplementationOnce((bytes) => write(bytes, 0, 10))
    .mockRejectedValue(refusal('ENOSPC'));
  vi.spyOn(fs.promises, 'open').mockResolvedValueOnce(file);
  expect((await failureOf(appendJsonl(folder.path('log'), [{ n: 2 }, { n: 3 }]))).message).toMatch(/log .* is full/);
  expect(folder.read('log')).toBe('{"n":1}\n');
});

test('a folder where a file should be is named as one', async () => {
  const folder = createFolder({ 'notes/kept': '' });
  const path = folder.path('notes');
  expect((await failureOf(readText(path))).message).toContain(`${path} cannot be used: it is a folder`);
  expect((await failureOf(writeAtomic(path, ''))).file).toBe(path);
  expect(readdirSync(folder.root)).toEqual(['notes']);
});

test('a file that no string could hold is refused unread', async () => {
  const path = createFolder({ ledger: '' }).path('ledger');
  truncateSync(path, 501 * 2 ** 20);
  await expect(readText(path)).rejects.toMatchObject({ code: 'too_large', file: path });
});

test('a lock that cannot be made names its folder', async () => {
  const absent = createFolder().path('absent');
  expect((await failureOf(withLock(absent, async () => {}))).message).toContain(`${absent} cannot be used`);
});

test('only errors of the operating system are explained', () => {
  expect([new TypeError('bug'), null, 'text'].map(ioFailure)).toEqual([undefined, undefined, undefined]);
});

test.skipIf(process.platform === 'win32')('a write goes through a link, and keeps the mode', async () => {
  const folder = createFolder({ real: 'old' });
  chmodSync(folder.path('real'), 0o776);
  symlinkSync('real', folder.path('link'));
  await writeAtomic(folder.path('link'), 'new');
  expect([folder.read('real'), statSync(folder.path('real')).mode & 0o777]).toEqual(['new', 0o776]);
  expect(lstatSync(folder.path('link')).isSymbolicLink()).toBe(true);
});
