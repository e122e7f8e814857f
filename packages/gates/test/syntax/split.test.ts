import { expect, test } from 'vitest';
import { differsIn, splitsTests, withTestsFrom } from '../../src/syntax/index.ts';

const rust = (code, check) =>
  `pub mod m {\npub fn f() -> i32 { ${code} }\n/// Tests.\n#[cfg(test)]\nmod tests { #[test] fn t() { assert_eq!(super::f(), ${check}); } }\n}\n`;
const vitest = (code, check) =>
  `export const f = () => ${code};\nif (import.meta.vitest) { it('t', () => expect(f()).toBe(${check})); }\n`;
const compact = (text) => text.replace(/\/\/\/.*|\s/g, '');

test.each([
  ['src/lib.rs', rust],
  ['src/f.ts', vitest],
])('splits %s by syntax', async (path, file) => {
  expect(await splitsTests(path)).toBe(true);
  expect(compact(await withTestsFrom(path, { source: file(2, 2), tests: file(1, 1) }))).toBe(compact(file(2, 1)));
  expect(await withTestsFrom(path, { source: file(2, 2), tests: undefined })).not.toMatch(/test/i);
  expect(await differsIn(path, file(1, 1), file(2, 1))).toEqual({ source: true, tests: false });
  expect(await differsIn(path, file(1, 1), file(1, 2))).toEqual({ source: false, tests: true });
  expect(await differsIn(path, file(1, 1), file('/* one */ 1', '\r\n1'))).toEqual({ source: false, tests: false });
});

test('leaves other languages whole', async () => {
  expect(await splitsTests('a.py')).toBe(false);
  expect(await withTestsFrom('a.rb', { source: 'a', tests: 'b' })).toBe('a');
  expect(await differsIn('a.py', 'if a:\n  b\nc', 'if a:\n  b\n  c')).toEqual({ source: true, tests: false });
});
