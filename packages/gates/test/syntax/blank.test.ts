import { describe, expect, test } from 'vitest';
import { blankChange } from '../../src/syntax/index.ts';

const load = (text) => import(`data:text/javascript,${encodeURIComponent(text)}`);
const compact = (text) => text.replace(/\s+/g, ' ').trim();

describe('JavaScript', () => {
  const before = `import { basename, join } from 'node:path';
    function helper(path) { return basename(path); }
    export function name(path) { return helper(path); }
    export const RATE = 1;
    export class Cart { total() { return 1; } }`;
  const after = `export const name = (file, suffix) => file + suffix;
    export const RATE = 2, LIMIT = 9;
    export const fresh = () => 5;
    export class Cart { total() { return 2; } clear() { return true; } }
    export class Big extends Cart { constructor() { super(); this.size = 3; } }`;

  test('old behaviour comes back, and new symbols do nothing', async () => {
    const { name, RATE, LIMIT, fresh, Cart, Big } = await load(await blankChange('a.js', before, after, 'empty'));
    expect([name('a/b'), RATE, new Cart().total()]).toEqual(['b', 1, 1]);
    expect([LIMIT, fresh(), new Cart().clear(), new Big().size]).toEqual([9, undefined, undefined, undefined]);
  });

  test('the odd style gives values that no test expects', async () => {
    const { RATE, LIMIT, fresh } = await load(await blankChange('a.js', before, after, 'odd'));
    expect([RATE, typeof LIMIT, typeof fresh()]).toEqual([1, 'object', 'object']);
    expect(fresh()).not.toEqual(fresh());
  });

  test('a removed export comes back, for the old bodies of other files', async () => {
    const text = await blankChange(
      'a.js',
      'const n = 7;\nexport const gone = () => n;\n',
      'export const fresh = 1;\n',
      'empty',
    );
    expect((await load(text)).gone()).toBe(7);
  });

  test('CommonJS keeps its exports', async () => {
    const text = await blankChange(
      'a.js',
      'module.exports = { a };\nfunction a() { return 1; }',
      'module.exports = { a, b, c() { return 3; } };\nfunction a() { return 2; }\nfunction b() { return 2; }',
      'empty',
    );
    expect(compact(text)).toBe('module.exports = { a, b, c() {} }; function a() { return 1; } function b() {}');
  });
});

test('Python', async () => {
  const before = 'import math\ndef area(r):\n    return math.pi * r\n';
  const after =
    'LIMIT = 3\ndef area(r, unit=1):\n    return r\nclass Cart:\n    def __init__(self):\n        self.n = 1\n    def size(self):\n        return 1\n';
  expect(await blankChange('a.py', before, after, 'odd')).toBe(
    'import math\nLIMIT = object()\ndef area(r):\n    return math.pi * r\nclass Cart:\n    def __init__(self):\n        pass\n    def size(self):\n        return object()\n',
  );
});

test('Go keeps its imports in step', async () => {
  const before =
    'package a\nimport "strings"\nfunc Up(s string) string { return strings.ToUpper(s) }\nfunc Wide(a int) int { return a }\n';
  const after =
    'package a\nimport "fmt"\nfunc Up(s string) string { return s }\nfunc Wide(a, b int) int { return b }\nfunc New() (*T, error) { return nil, fmt.Errorf("") }\n';
  expect(compact(await blankChange('a.go', before, after, 'empty'))).toBe(
    'package a import "strings"; func Up(s string) string { return strings.ToUpper(s) } func Wide(a, b int) int { return *new(int) } func New() (*T, error) { return *new(*T), *new(error) }',
  );
});

test('Rust keeps its tests, and stops denying warnings', async () => {
  const tests = '#[cfg(test)] mod tests { #[test] fn t() { f(); } }';
  const after = `#![deny(warnings)] fn f() -> Result<(u8, bool), E> { g() } impl T { fn new() -> Self { T } } ${tests}`;
  expect(await blankChange('src/lib.rs', undefined, after, 'empty')).toBe(
    `#![allow(warnings, unused)] #![allow(warnings)] fn f() -> Result<(u8, bool), E> { Ok((0, false,)) } impl T { fn new() -> Self { panic!("blanked") } } ${tests}`,
  );
});

test('Java tells overloads apart, and frees final fields', async () => {
  const before = 'class A {\nint f(int a) { return 1; }\n}';
  const after =
    'class A {\nprivate final int n;\nA(int n) { super(); this.n = n; }\nint f(int a) { return 2; }\nboolean f() { return true; }\n}';
  expect(compact(await blankChange('A.java', before, after, 'empty'))).toBe(
    'class A { private int n; A(int n) { super(); } int f(int a) { return 1; } boolean f() { return false; } }',
  );
});
