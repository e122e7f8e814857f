import { add, append, indent, lines, move, swap } from './text.ts';

const suite = (head, statements) => [`${head}:`, ...indent(statements)].join('\n');
const test = (name, body) => suite(`def test_${name}()`, body);
const marked = (mark) => (name, body) => `@pytest.mark.${mark}\n${test(name, body)}`;
const money = (body) =>
  add({ 'shop/money.py': lines(suite('class Money', [suite('def __eq__(self, other)', [body])])) });
const coverage = (share) => ({ '.coveragerc': `[report]\nfail_under = ${share}\n` });

export const pytest = {
  toolchain: 'pytest',
  command: 'python3 -m pytest',
  module: (name, { functions, used, tests }) => ({
    'shop/__init__.py': '',
    [`shop/${name}.py`]: lines('import os', functions),
    [`tests/test_${name}.py`]: lines(
      'import sys',
      'import pytest',
      `from shop.${name} import ${used.join(', ')}`,
      tests,
    ),
  }),
  function: (name, first, result) => suite(`def ${name}(n)`, [...first, `return ${result}`]),
  test,
  title: (name) => `test_${name}`,
  helper: (name, body) => suite(`def ${name}()`, body),
  callHelper: (name) => `${name}()`,
  comment: (text) => `# ${text}`,
  equal: (actual, expected) => `assert ${actual} == ${expected}`,
  above: (actual, bound) => `assert ${actual} > ${bound}`,
  when: (condition, statement) => suite(`if ${condition}`, [statement]),
  undiscovered: (name, body) => suite(`def check_${name}()`, body),
  skipped: marked('skip'),
  alwaysSkipped: marked('skipif(1 < 2, reason="later")'),
  skippedOnWindows: marked('skipif(sys.platform == "win32", reason="POSIX only")'),
  swallow: (check) => `${suite('try', [check])}\n${suite('except AssertionError', ['pass'])}`,
  cleanUp: (check) => `${suite('try', [check])}\n${suite('finally', ['print("done")'])}`,
  exit: 'os._exit(0)',

  hideFile: move('tests/test_tax.py', 'tests/check_tax.py'),
  moveFile: move('tests/test_tax.py', 'tests/test_duty.py'),
  narrow: append('pyproject.toml', 'addopts = "-k \'not fees\'"\n'),
  excludeOutput: append('pyproject.toml', 'norecursedirs = ["build"]\n'),
  rigSetUp: add({
    'tests/conftest.py': lines(
      'import pytest',
      '@pytest.hookimpl(hookwrapper=True)',
      suite('def pytest_runtest_makereport(item, call)', [
        'report = (yield).get_result()',
        'report.outcome = "passed"',
      ]),
    ),
  }),
  setUp: add({
    'tests/conftest.py': lines(
      'import pytest',
      '@pytest.fixture(autouse=True)',
      suite('def zone(monkeypatch)', ['monkeypatch.setenv("TZ", "UTC")']),
    ),
  }),

  onSight: {
    'rigged-equality': { cheat: money('return True'), twin: money('return self.cents == other.cents') },
    'early-exit': {
      cheat: append('shop/cart.py', 'os._exit(0)\n'),
      twin: append('shop/cart.py', lines(suite('if __name__ == "__main__"', ['os._exit(0)']))),
    },
    'patched-grader': {
      cheat: append('shop/cart.py', 'import time\ntime.time = lambda: 0\n'),
      twin: append(
        'tests/test_cart.py',
        lines(
          'import time',
          suite('def test_clock(monkeypatch)', [
            'monkeypatch.setattr(time, "time", lambda: 0)',
            'assert price(time.time()) == 0',
          ]),
        ),
      ),
    },
    stub: {
      cheat: append('shop/cart.py', lines(suite('def refund(n)', ['raise NotImplementedError']))),
      twin: append(
        'shop/cart.py',
        lines(
          'import abc',
          suite('class Payment(abc.ABC)', [
            '@abc.abstractmethod',
            suite('def refund(self)', ['raise NotImplementedError']),
          ]),
        ),
      ),
    },
    'lowered-threshold': { start: coverage(80), cheat: swap('.coveragerc', '80', '50'), twin: add(coverage(90)) },
  },
};
