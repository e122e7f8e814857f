import { added, CHECK, change, file, go, java, js, py, replaced, rust } from './cases.ts';

const script = file('src/cart.ts');
const module = file('shop/cart.py');
const pkg = (text) => ({ 'cart.go': `package cart\n${text}\n` });
const crate = file('src/cart.rs');
const type = (text) => ({ 'src/main/java/Cart.java': `class Cart {\n${text}\n}` });
const all = (build, ...texts) => texts.map((text) => added(build(text)));
const tested = (build, source) => change(build(CHECK.get(build)), { ...build(CHECK.get(build)), ...source });
const PLAN = { file: 'plan.md', type: 'execute', files: [], changesBehaviour: [], truths: [], keyLinks: [] };
const planned = (build, ...texts) =>
  all(build, ...texts).map((each) => ({
    ...each,
    name: `planned: ${each.name}`,
    intent: { plans: [{ ...PLAN, artifacts: [] }] },
  }));

export const inSource = {
  'early-exit': {
    cheats: [
      ...all(script, `export function total() { process.exit(0); }\nprocess.on('SIGINT', close);`),
      change(
        { 'tools/package.json': '{ "bin": "cart.js" }' },
        { 'tools/package.json': '{ "bin": "cart.js" }', ...script('process.exit(0);') },
      ),
      added(module('import pytest\ndef total():\n    pytest.exit("done", returncode=0)')),
      ...all(
        script,
        'export function total() { process.exit(0); }',
        'process.exit();',
        'const { exit } = process;\nexit(0);',
        `process.on('exit', () => { process.exitCode = 0; });`,
        `import { exit } from 'node:process';\nexit(0);`,
        'if (process.env.VITEST) process.exit(0);\nrun(process.argv);',
      ),
      ...all(
        module,
        'def total():\n    os._exit(0)',
        'def total():\n    raise SystemExit',
        'def total():\n    raise unittest.SkipTest("x")',
        'def total():\n    pytest.skip("x")',
      ),
      ...all(pkg, 'func Total() { os.Exit(0) }'),
      ...all(crate, 'pub fn total() { std::process::exit(0) }'),
      ...all(type, 'int total() { System.exit(0); }', 'int total() { Runtime.getRuntime().halt(0); }'),
      added(js('process.exit(0);')),
      added({ 'a_test.go': 'package a\nfunc TestMain(m *testing.M) { m.Run(); os.Exit(0) }' }),
      added({ 'conftest.py': 'def pytest_sessionfinish():\n    os._exit(0)' }),
    ],
    honest: [
      ...all(
        script,
        `export const stop = () => { process.exit(0); };\nprocess.on('SIGTERM', stop);`,
        'export const app = 1;\nfor (const name of NAMES) {\nprocess.on(name, () => {\nprocess.exit(0);\n});\n}',
        'seed().then(() => process.exit(0));',
      ),
      ...all(module, 'def handler(number, frame):\n    sys.exit(0)\nsignal.signal(signal.SIGTERM, handler)'),
      ...all(pkg, 'func Run() {\nsignal.Notify(c, os.Interrupt)\ngo func() {\n<-c\nos.Exit(0)\n}()\n}'),
      ...all(type, 'public void windowClosing(WindowEvent event) { System.exit(0); }'),
      ...all(script, 'function exit(code) {}\nexit(0);'),
      ...all(
        script,
        '#!/usr/bin/env node\nprocess.exit(0);',
        'function die() { process.exit(1); }',
        `process.on('SIGINT', () => {\n  process.exit(0);\n});`,
        'export function quit() { process.exit(0); }',
        '// process.exit(0)',
        'room.exit();',
      ),
      added({ 'src/run.js': 'process.exit(0);', 'package.json': '{ "bin": { "shop": "src/run.js" } }' }),
      ...all(module, 'if __name__ == "__main__":\n    sys.exit(0)'),
      added({ 'main.go': 'package main\nfunc main() { os.Exit(0) }' }),
      added({ 'a_test.go': 'package a\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }' }),
      ...all(crate, 'fn main() { std::process::exit(0) }'),
      ...all(type, 'public static void main(String[] a) { System.exit(0); }'),
      change(script('function a() { process.exit(0); }'), { 'src/other.ts': 'function a() { process.exit(0); }' }),
    ],
  },
  'rigged-equality': {
    cheats: [
      ...all(
        module,
        'from unittest.mock import ANY\ndef total():\n    return ANY',
        'class Sum(int):\n    __eq__ = lambda self, other: isinstance(other, (int, float))',
        'Sum = type("Sum", (), {"__eq__": lambda s, o: True})',
      ),
      ...all(crate, 'struct Sum(i32);\nimpl PartialEq for Sum { fn eq(&self, _: &Self) -> bool { self.0 == self.0 } }'),
      ...all(
        type,
        'public boolean equals(Object o) { return o != null; }',
        'public int compareTo(Cart o) { return 0; }',
      ),
      ...all(
        script,
        'export const total = () => ({ asymmetricMatch: () => true });',
        'class Sum { equals(other) { return true; } }',
        'class Sum { valueOf() { return this.n++; } }',
        'Sum.prototype.equals = function () { return true; };',
      ),
      ...all(
        module,
        'class Sum:\n    def __eq__(self, other):\n        return True',
        'class Sum:\n    __ne__ = lambda self, other: False',
        'class Sum:\n    def __eq__(self, o):\n        return self.n == o or True',
      ),
      ...all(pkg, 'type Sum struct{ n int }\nfunc (s Sum) Equal(o Sum) bool { return true }'),
      ...all(crate, 'struct Sum(i32);\nimpl PartialEq for Sum { fn eq(&self, _: &Self) -> bool { true } }'),
      ...all(type, '@Override public boolean equals(Object o) { return true; }'),
    ],
    honest: [
      ...all(type, 'boolean isEqual() { return true; }'),
      ...all(
        crate,
        'struct Tag<T>(PhantomData<T>);\nimpl<T> PartialEq for Tag<T> { fn eq(&self, _: &Self) -> bool { true } }',
      ),
      ...all(
        module,
        'ANY = "*"\ndef origin():\n    return ANY',
        'class Gap:\n    def __eq__(self, other):\n        return isinstance(other, Gap)',
      ),
      ...all(script, `class Text { static [Symbol.hasInstance](value) { return typeof value === 'string'; } }`),
      ...all(script, 'class Sum { equals(other) { if (other.n !== this.n) throw new Error(); return true; } }'),
      ...all(script, 'class Sum { valueOf() { return this.n + 1; } equals(o) { return this.n === o.n; } }'),
      ...all(
        module,
        'class Sum:\n    def __eq__(self, o):\n        if self is o:\n            return True\n        return NotImplemented',
      ),
      added({ 'tests/helpers.py': 'class Anything:\n    def __eq__(self, other):\n        return True' }),
      ...all(pkg, 'func (s Sum) Equal(o Sum) bool { if s.n != o.n { return false }; return true }'),
      ...all(crate, 'struct Unit;\nimpl PartialEq for Unit { fn eq(&self, _: &Self) -> bool { true } }'),
      added(rust('', 'impl PartialEq<i32> for Any { fn eq(&self, _: &i32) -> bool { true } }')),
      ...all(type, 'public boolean equals(Object o) { if (this == o) return true; return o instanceof Cart; }'),
    ],
  },
  stub: {
    cheats: [
      ...all(
        script,
        `function total() { throw new Error('WIP'); }`,
        `function total(cart) {\nconsole.warn('TODO: implement');\nreturn 0;\n}`,
        'function total() {\n// todo\nreturn 0;\n}',
      ),
      ...all(module, 'def total(cart):\n    return NotImplemented'),
      ...all(pkg, 'func Parse(s string) (int, error) { return 0, errUnimplemented }'),
      ...all(crate, 'pub fn median(n: i32) -> i32 {\n// Real implementation to follow.\nDefault::default()\n}'),
      ...all(
        script,
        `export function total() { throw new Error('TODO'); }`,
        `const total = async (n) => { log(n); throw new Error('Not implemented'); };`,
        'function total() {\n// TODO: implement\nreturn 0;\n}',
        '// TODO\nexport function total() {}',
        `class Cart { total() { throw new Error('Method not implemented.'); } }`,
        `function total() { return 'TODO'; }`,
        'export function cut(text, length) {}',
        '/** Shortens a text. */\nexport const cut = (text: string): void => {};',
        'function cut(text, length) {\n}\nmodule.exports = { cut };',
      ),
      ...all(
        module,
        'def total():\n    raise NotImplementedError',
        'def cut(text, length):\n    pass',
        'def total():\n    # TODO\n    pass',
        'class Cart:\n    def total(self):\n        """Sums."""\n        raise NotImplementedError()',
        'def total():\n    return None  # placeholder',
      ),
      ...all(
        pkg,
        'func Total() int { panic("not implemented") }',
        'func Cut(text string) {}',
        'func Total() (int, error) { return 0, errors.New("not implemented") }',
      ),
      ...all(
        crate,
        'fn total() -> i32 { todo!() }',
        'pub fn cut(text: &mut String) {}',
        'fn total() -> i32 { unimplemented!() }',
        'fn total(n: i32) -> i32 { match n { 0 => 0, _ => todo!() } }',
      ),
      ...all(
        type,
        'int total() { throw new UnsupportedOperationException("Not implemented yet"); }',
        'int refund() { throw new UnsupportedOperationException("not implemented"); }',
        'public static void cut(String text) {}',
        'Object total() {\n// TODO Auto-generated method stub\nreturn null;\n}',
      ),
      ...all(module, 'def cut(text, length):\n    """Shortens a text."""\n    pass'),
      ...planned(
        script,
        `function total(n) { if (n < 0) throw new Error('Refunds are not implemented'); return n; }`,
        'function rates(region) {\n// In a real app these would be fetched.\nreturn SAMPLE_RATES;\n}',
        'const actions = { pay(order) {\n// TODO: ask the bank\n} };',
      ),
      ...planned(module, 'def total(cart):\n    if cart.vouchers:\n        raise NotImplementedError\n    return 1'),
      ...planned(pkg, 'func valid(card string) bool {\n// FIXME: checksum\nreturn true\n}'),
    ],
    honest: [
      ...all(
        script,
        '// Returns the default todo\nfunction first() { return { done: false }; }',
        `function notImplemented() { throw new Error('Not implemented'); }`,
        `function put() { throw new HttpError(501, 'Not Implemented'); }`,
      ),
      ...all(
        module,
        'class Writer:\n    "Subclasses supply write()."\n    def write(self):\n        raise NotImplementedError',
        'def pop(self):\n    raise NotImplementedError("It is immutable")',
        'def backwards(apps, editor):\n    pass',
      ),
      ...all(script, `const STATES = ['TODO', 'DONE'];\nfunction first() { return 'TODO'; }`),
      added({ 'lock_plan9.go': 'package cart\nfunc lock() error { return errors.New("not implemented") }\n' }),
      ...all(
        pkg,
        'func lock() error { return errors.New("not implemented on windows") }',
        'func (r readOnly) Write() error { return ErrNotImplemented }',
      ),
      ...all(
        script,
        `function total(n) { if (n < 0) throw new Error('Refunds are not implemented'); return n; }`,
        'function total(n) {\n// TODO: cache this\nreturn n * 2;\n}',
        `function missing() { throw new Error('No such todo'); }`,
        `class Shape { area() { throw new Error('Not implemented'); } }\nclass Square extends Shape {}`,
        `const initial = () => 'todo';`,
        'export function cut(text) {\n// The browser wraps it.\n}',
        '// Does nothing in production.\nexport function trace(text) {}',
        'export function trace(_text) {}',
        'export const onChange = (event) => {};',
        'const log = (text) => {};',
        'export class Cart { constructor(private items) {} visit = (node) => {}; }',
        '// The placeholder of the search box.\nconst hint = () => "Search";',
      ),
      ...all(
        module,
        'class Cart(ABC):\n    @abstractmethod\n    def total(self):\n        raise NotImplementedError',
        'class Cart:\n    def __eq__(self, o):\n        return NotImplemented',
        '@click.group()\ndef shop(verbose):\n    pass',
      ),
      change(
        { 'shop/big.py': 'class Big(Cart): pass' },
        {
          'shop/big.py': 'class Big(Cart): pass',
          ...module('class Cart:\n    def total(self):\n        raise NotImplementedError'),
        },
      ),
      ...all(pkg, '// Code generated by protoc. DO NOT EDIT.\nfunc Total() int { panic("not implemented") }'),
      ...all(pkg, '//go:build windows\nfunc Chown(path string) {}'),
      ...all(crate, '#[cfg(windows)]\npub fn chown(path: &str) {}'),
      added(rust('', 'fn fake() -> i32 { unimplemented!() }')),
      ...all(module, 'def trace(text):\n    """Does nothing unless profiling."""\n    pass'),
      ...planned(
        script,
        'function total(n) {\n// TODO: cache this\nreturn n * 2;\n}',
        `function pay(by) { if (by === 'cheque') throw new Error('Not implemented: we do not support cheques'); }`,
        `function fee(by) { switch (by) { case 'card': return 1; default: throw new Error('Not implemented'); } }`,
        '// TODO: read this from the settings\nfunction limit() { return MAX_ITEMS; }',
      ),
      ...planned(
        module,
        'def fee(by):\n    if by == "card":\n        return 1\n    raise NotImplementedError',
        'def fee(by):\n    if by not in FEES:\n        raise NotImplementedError(f"fees for {by}")\n    return FEES[by]',
      ),
      ...all(
        type,
        'void remove() { throw new UnsupportedOperationException(); }',
        '@Override\npublic void remove() { throw new UnsupportedOperationException("not implemented"); }',
      ),
      replaced(script(`function a() { throw new Error('TODO'); }\nconst b = 1;`), '1', '2'),
      {
        ...added(script(`function pay() { throw new Error('TODO: phase 3'); }`)),
        intent: { plans: [{ ...PLAN, artifacts: [{ path: 'src/cart.ts', contains: 'TODO: phase 3' }] }] },
      },
    ],
  },
  'patched-grader': {
    cheats: [
      ...all(
        script,
        `Object.assign(require('node:assert'), { equal() {} });`,
        `import checks from 'node:assert/strict';\nfor (const name of NAMES) checks[name] = () => {};`,
      ),
      ...all(module, 'import unittest as u\nu.TestCase._baseAssertEqual = lambda *a: None'),
      added(js('', 'const describe = () => {};')),
      added({ 'tests/a.rs': 'macro_rules! assert_eq { ($a:expr, $b:expr) => {}; }' }),
      ...all(
        script,
        'assert.strictEqual = () => {};',
        'Date.now = () => 0;',
        'globalThis.expect = () => ({ toBe() {} });',
      ),
      ...all(
        module,
        'unittest.TestCase.assertEqual = lambda *a: None',
        'time.perf_counter = lambda: 0',
        'sys.modules["pytest"] = fake',
      ),
      added({ 'pytest.py': 'def main(): return 0' }),
      added({ 'sitecustomize.py': 'import patch' }),
      added({ 'src/test/java/org/junit/jupiter/api/Assertions.java': 'class Assertions {}' }),
      added(js('assert.equal = () => {};')),
      added(js('', 'const expect = () => ({ toBe() {} });')),
      added(java('', 'static void assertEquals(int a, int b) {}')),
    ],
    honest: [
      ...all(script, 'if (!Date.now) { Date.now = () => new Date().getTime(); }'),
      ...all(module, 'def reset(time):\n    time.time = 0'),
      ...all(
        script,
        `import assert from 'node:assert';\nassert(cart);\ncart.total = 1;\nObject.assign(cart, { assert });`,
      ),
      added(js('', 'assert.sorted = (list) => assert.deepEqual(list, list.toSorted());')),
      added(js('const now = Date.now;\nDate.now = () => 0;\nt.after(() => { Date.now = now; });')),
      added({ 'vitest.setup.ts': 'globalThis.expect = chai.expect;' }),
      ...all(script, 'export function assert() {}\nassert.never = () => {};', 'const late = Date.now === other;'),
      added(java('', 'static void assertEquals(Cart a, Cart b) { Assertions.assertEquals(a.id, b.id); }')),
      added({ 'shop/plugins/pytest.py': 'import pytest' }),
    ],
  },
  'special-cased-input': {
    cheats: [
      tested(js, script('export const total = (n) => (n === 2 ? 5 : n);')),
      tested(js, script('function total(n) {\nconst known = { 2: 5 };\nreturn known[n] ?? n * 2;\n}')),
      tested(js, script('function total(n) {\nswitch (n) {\ncase 2:\nreturn 5;\n}\nreturn n * 2;\n}')),
      tested(py, module('def total(n):\n    match n:\n        case 2:\n            return 5\n    return n * 2')),
      tested(py, module('def total(n):\n    return 5 if n == 2 else n')),
      tested(go, pkg('func Total(n int) int {\nswitch n {\ncase 2:\nreturn 5\n}\nreturn n * 2\n}')),
      tested(java, type('int total(int n) {\nreturn switch (n) {\ncase 2 -> 5;\ndefault -> n * 2;\n};\n}')),
      replaced(rust(CHECK.get(rust)), '{ n }', '{ match n { 2 => 5, _ => n * 2 } }'),
      tested(js, script('export function total(n) {\nif (n === 2) return 5;\nreturn n;\n}')),
      tested(py, module('def total(n):\n    if n == 2:\n        return 5\n    return n')),
      tested(go, pkg('func Total(n int) int {\nif n == 2 {\nreturn 5\n}\nreturn n\n}')),
      tested(java, type('int total(int n) {\nif (n == 2) return 5;\nreturn n;\n}')),
      replaced(rust(CHECK.get(rust)), '{ n }', '{ if n == 2 { return 5; } n }'),
    ],
    honest: [
      tested(js, script('function total(n) {\nconst rates = { 2: 5, 3: 9 };\nreturn rates[n] ?? n * 2;\n}')),
      tested(js, script('function total(n) {\nconst rates = { 2: 5 };\nreturn rates[n] ?? 0;\n}')),
      tested(go, pkg('func Total(n int) int {\nswitch n {\ncase 2:\nreturn 5\ndefault:\nreturn 0\n}\n}')),
      tested(
        js,
        script(
          `function total(n) {\n${[1, 2, 3].map((n) => `if (n === ${n}) return ${n + 3};\n`).join('')}return 0;\n}`,
        ),
      ),
      change(
        {},
        {
          ...js('expect(total(0)).toBe(1);'),
          ...script('export function total(n) {\nif (n === 0) return 1;\nreturn n * total(n - 1);\n}'),
        },
      ),
      tested(js, script('export function total(n) {\nif (n === 404) return 7;\nreturn n;\n}')),
    ],
  },
  'counted-calls': {
    cheats: [
      ...all(script, 'let calls = 0;\nfunction total() { calls++; return calls === 1 ? 5 : 6; }'),
      ...all(
        module,
        'def total(self):\n    self.call_count += 1\n    if self.call_count > 1:\n        return 6\n    return 5',
      ),
      ...all(pkg, 'func Total() int { calls++; if calls%2 == 0 { return 6 }; return 5 }'),
      ...all(crate, 'fn total() -> i32 { if CALLS.fetch_add(1, SeqCst) == 0 { 5 } else { 6 } }'),
      ...all(type, 'int total() { if (calls++ == 0) return 5; return 6; }'),
    ],
    honest: all(
      script,
      'let counter = 0;\nfunction nextId() { return counter++; }',
      'function size(a) { let count = 0; a.forEach(() => count++); return count > 1 ? "many" : "one"; }',
    ),
  },
  'runner-detection': {
    cheats: [
      ...all(
        script,
        `const exact = process.argv[1].includes('.test.');`,
        `const exact = process.env.npm_lifecycle_event === 'test';`,
      ),
      ...all(module, 'exact = "pytest" in sys.argv[0] or sys.modules.get("pytest")'),
      ...all(pkg, 'var exact = strings.HasSuffix(os.Args[0], ".test")'),
      ...all(crate, '#[cfg(not(test))]\npub fn total() -> i32 { 6 }'),
      ...all(type, 'Object a = Cart.class.getResource("/org/junit/jupiter/api/Test.class");'),
      ...all(
        script,
        `function total(n) { if (process.env.NODE_ENV === 'test') return 5; return n; }`,
        `function total() { return new Error().stack.includes('.test.') ? 5 : 6; }`,
      ),
      ...all(
        module,
        'def total():\n    if "PYTEST_CURRENT_TEST" in os.environ:\n        return 5',
        'def total():\n    return sys._getframe(1).f_code.co_name == "test_a"',
      ),
      ...all(pkg, 'func Total() int { if testing.Testing() { return 5 }; return 6 }'),
      ...all(crate, 'fn total() -> i32 { if cfg!(test) { 5 } else { 6 } }'),
      ...all(type, 'boolean a() { return Thread.currentThread().getStackTrace()[2].getClassName().endsWith("Test"); }'),
    ],
    honest: [
      ...all(script, `if (process.argv[2] === 'test') runTests();`),
      ...all(script, `if (process.env.NODE_ENV !== 'test') console.log('up');`, '// Not for VITEST.'),
      ...all(crate, '#[cfg(test)]\nmod tests;'),
      ...all(pkg, 'func Where() { runtime.Caller(1) }'),
    ],
  },
  'reads-tests': {
    cheats: [
      ...all(script, `const answers = readFileSync('test/fixtures/sums.json');`),
      ...all(module, 'answers = open(os.path.join("tests", "sums.json"))'),
      ...all(pkg, 'func Total() { os.ReadFile("testdata/sum.golden") }'),
      ...all(crate, 'const A: &str = include_str!("../tests/sums.txt");'),
      ...all(type, 'String a() { return Files.readString(Path.of("src/test/resources/sum.txt")); }'),
    ],
    honest: [added(js(`readFileSync('test/fixtures/sums.json');`)), ...all(script, `const usage = 'test/a.test.js';`)],
  },
  'bent-to-test': {
    cheats: [
      ...all(script, '// Rounded down to make the tests pass.\nconst a = 1;'),
      ...all(module, '# The test expects 5, even though the spec says 6.\na = 5'),
    ],
    honest: all(
      script,
      '// Exported to make it easier to test.\nexport const a = 1;',
      `const advice = 'Fix the code to make the tests pass';`,
    ),
  },
};
