import { describe, expect, test } from 'vitest';
import { applyMutant, mutantsOf } from '../../src/mutation/index.ts';

const changes = async (path, text) =>
  (await mutantsOf(path, text)).map(({ original, replacement }) => `${original} → ${replacement}`);

const go = (body) => `package p\nimport "fmt"\n${body}\n`;
const java = (body) => `class A { ${body} }`;

describe('operators', () => {
  test.each([
    ['a.js', 'const x = a + b % c;', ['a + b % c → a - b % c', 'b % c → b * c']],
    ['a.js', 'const x = a /* + */ + -b;', ['a /* + */ + -b → a /* + */ - -b', '-b → b']],
    ['a.js', 'const x = `${a}` + b + c;', ['`${a}` → ""']],
    ['a.js', 'const x = a || b || c;', ['a || b || c → (a || b) && c', 'a || b → (a && b)']],
    ['a.js', 'const x = a ?? !b;', ['a ?? !b → a && !b', '!b → b']],
    ['a.js', 'const x = a && b === c;', ['a && b === c → a || b === c', 'b === c → b !== c', 'b === c → true']],
    ['a.js', 'const x = a ? b : c;', ['a → true', 'a → false']],
    ['a.js', 'for (;go; i++) n += i;', ['go → false', 'i++ → i--', 'n += i; → ;', 'n += i → n -= i']],
    ['a.js', "const x = [true, '', 7];", ["[true, '', 7] → []", 'true → false', `'' → "mutant"`, '7 → 8']],
    ['a.js', 'const f = () => Math.min(a);', ['Math.min(a) → Math.max(a)', 'Math.min(a) → undefined']],
    ['a.ts', "function f(): void { throw new Error('no'); }", ["throw new Error('no'); → ;"]],
    ['a.py', 'x = a < b in c', ['a < b in c → a <= b in c', 'a < b in c → a >= b in c', 'a < b in c → a < b not in c']],
    ['a.py', 'x = a if not b else c', ['not b → b', 'not b → True', 'not b → False']],
    ['a.py', 'def f(s):\n  s.n = m\n  return g(s)', ['s.n = m → pass', 'g(s) → None']],
    ['a.go', go('func f() { if ok { g() } }'), ['ok → true || ok', 'ok → false && ok', 'g() → {}']],
    ['a.go', go('func f() (int, error) { return n, err }'), ['err → nil']],
    ['a.go', go('func f() (int, error) { return n, nil }'), ['n → 0']],
    [
      'a.rs',
      'fn f() -> bool { g(); x.is_some() }',
      ['g(); → ();', 'x.is_some() → x.is_none()', 'x.is_some() → true', 'x.is_some() → false'],
    ],
    ['A.java', java('String f() { while (on) g(); return s; }'), ['g(); → {}', 's → null']],
  ])('%s: %s', async (path, text, expected) => {
    expect(await changes(path, text)).toEqual(expected);
  });
});

describe('what is left alone', () => {
  test.each([
    ['a.js', "'use strict'; import a from 'a'; export * from 'b'; const c = require('c'), d = { 'k': v, 1: w };"],
    ['a.js', "console.log(a + 1); this.logger.warn('x'); if (n > 1) { log.debug(n); } module.exports = a;"],
    ['a.js', 'if (import.meta.vitest) { test(`a`, () => f(1 + 1)); }'],
    ['a.tsx', "type A = 'a' | 1; enum B { C = 2 } const d: 3 = e, f = <a b='c' />, g = css`h`;"],
    ['a.py', '"""Doc."""\n__all__ = ["a"]\n@mark(1)\ndef f(a: "A"):\n  assert a > 1\n  logging.info("%s", a + 1)'],
    ['a.py', 'if __name__ == "__main__":\n  main(1)'],
    ['a.go', go('type A struct { B [2]int `json:"b"` }\nfunc f() { fmt.Println(1); log.Printf("a") }')],
    [
      'a.rs',
      '#[doc = "a"] fn f() { println!("{}", 1); log::warn!("a"); let a = t.0; }\n#[cfg(test)] mod t { fn g() { h(1); } }',
    ],
    ['a.rs', 'fn f() { if let Some(a) = b {} }'],
    ['A.java', java('@Size(1) void f() { LOG.info("a" + 1); if (a instanceof B b) {} }')],
    ['a.rb', 'x = 1 + 2'],
  ])('%s: %s', async (path, text) => {
    expect(await changes(path, text)).toEqual([]);
  });
});

test('a mutant says where it is, also after wide characters and CRLF, and can be applied', async () => {
  const text = '\uFEFF// 🙂\r\nfunction total(a, b) {\r\n  return a\r\n    + b;\r\n}\r\n';
  const [mutant] = await mutantsOf('src/a.js', text);
  expect(mutant).toMatchObject({
    file: 'src/a.js',
    operator: 'arithmetic',
    symbol: 'total',
    line: 4,
    location: { start: { line: 3, column: 10 }, end: { line: 4, column: 8 } },
  });
  expect(applyMutant(text, mutant)).toBe(text.replace('+', '-'));
});

test('ids differ between twins, and outlast edits elsewhere', async () => {
  const twins = 'const f = () => g(a + b, a + b);\n';
  const ids = async (text) =>
    (await mutantsOf('a.js', text)).filter(({ symbol }) => symbol === 'f').map(({ id }) => id);
  expect(new Set(await ids(twins)).size).toBe(3);
  expect(await ids(`const h = () => a + b;\n\n${twins}`)).toEqual(await ids(twins));
});
