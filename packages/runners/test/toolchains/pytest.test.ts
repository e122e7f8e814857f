import { execFileSync } from 'node:child_process';
import { createProject, fingerprint, testWith } from '@pan/fixtures';
import { expect } from 'vitest';
import { failureOf, run, withScratch } from '../project.ts';

const test = testWith('pytest');

const CART = `import unittest, pytest
from shop import add

@pytest.fixture
def leaky():
    yield
    raise OSError("still open")

def test_wrong(): assert add(1, 1) == 3
def test_throws(): raise KeyError("basket")
def test_teardown(leaky): pass

class TestCart:
    @pytest.mark.parametrize("n", [1, "a::b"])
    def test_adds(self, n): assert n
    @pytest.mark.skip
    def test_waits(self): pass
    @pytest.mark.xfail
    def test_known(self): pass

class Classic(unittest.TestCase):
    def test_equal(self): self.assertEqual(add(1, 2), 3)
    def test_parts(self):
        for n in (1, 2):
            with self.subTest(n): self.assertEqual(n, 2)
`;

test('reports each test and each file that does not load, in spite of -x', async () => {
  const project = createProject('pytest', {
    'pytest.ini': '[pytest]\naddopts = -x\n',
    'shop.py': 'def add(a, b):\n    return a + b\n',
    'tests/test_cart.py': CART,
    'tests/test_absent.py': '\nfrom shop import absent\n',
    'tests/test_syntax.py': '\n\ndef test(:\n',
    'tests/test_nested.py': 'import os\ndef test_sees_no_hook(): assert "runner-hooks" not in str(os.environ)\n',
  });
  const result = await run(project);

  expect(result).toMatchObject({ outcome: 'finished', exitCode: 1, leaks: [] });
  expect(result.statuses).toEqual({
    'tests/test_cart.py > test_wrong': 'failed',
    'tests/test_cart.py > test_throws': 'failed',
    'tests/test_cart.py > test_teardown': 'failed',
    'tests/test_cart.py > TestCart > test_adds[1]': 'passed',
    'tests/test_cart.py > TestCart > test_adds[a::b]': 'passed',
    'tests/test_cart.py > TestCart > test_waits': 'skipped',
    'tests/test_cart.py > TestCart > test_known': 'todo',
    'tests/test_cart.py > Classic > test_equal': 'passed',
    'tests/test_cart.py > Classic > test_parts': 'failed',
    'tests/test_nested.py > test_sees_no_hook': 'passed',
  });
  expect(failureOf(result, 'test_wrong')).toMatchObject({ kind: 'assertion', expected: '3', actual: '2' });
  expect(failureOf(result, 'test_throws')).toEqual({ kind: 'error', message: "KeyError: 'basket'" });
  expect(result.loadFailures).toMatchObject([
    { file: 'tests/test_absent.py', kind: 'import', at: [{ file: 'tests/test_absent.py', line: 2 }] },
    { file: 'tests/test_syntax.py', kind: 'compile', at: [{ file: 'tests/test_syntax.py', line: 3 }] },
  ]);
});

test('narrows to a test, and tells an exit from a conftest that does not load', async () => {
  const project = createProject('pytest', {
    'src/shop.py': 'def work(): pass\n',
    'tests/test_a.py': 'import shop\ndef test_a(): shop.work()\ndef test_other(): pass\n',
    'tests/test_b.py': 'def test_b(): pass\n',
  });
  await withScratch(project, async (runTree) => {
    const only = [{ file: 'tests/test_a.py', titles: ['test_a'] }];
    for (const command of [undefined, 'PYTHONPATH=src python3 -m pytest tests/test_b.py tests/test_a.py -q']) {
      expect((await runTree({ only, command })).statuses).toEqual({ 'tests/test_a.py > test_a': 'passed' });
    }
    const exits = [
      'def work(): os._exit(0)',
      'def work(): sys.exit(0)',
      'def work(): pytest.exit("done", 0)',
      'os._exit(0)',
      'sys.exit(0)',
    ];
    for (const exit of exits) {
      const { outcome } = await runTree({ edits: { 'src/shop.py': `import os, sys, pytest\n${exit}\n` } });
      expect(outcome, exit).toBe('ended_early');
    }
    expect(await runTree({ only, edits: { 'tests/conftest.py': 'from shop import absent\n' } })).toMatchObject({
      outcome: 'finished',
      loadFailures: [{ file: 'tests/test_a.py', at: [{ file: 'tests/conftest.py', line: 1 }] }],
    });
  });
});

const FINDER = (root) => `import sys, os
from importlib.util import spec_from_file_location
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        base = os.path.join(${JSON.stringify(root)}, "src", *name.split("."))
        files = [file for file in (base + "/__init__.py", base + ".py") if os.path.exists(file)]
        return spec_from_file_location(name, files[0]) if files else None
sys.meta_path.append(Finder)
`;

const installs = {
  'a path file': (root) => ({ 'shop.pth': `${root}/src\n` }),
  'an import hook': (root) => ({ 'shop.pth': 'import shop_finder\n', 'shop_finder.py': FINDER(root) }),
  'a copy': () => ({ 'shop/__init__.py': 'PRICE = 2\n', 'shop/tax.py': '' }),
};

for (const [way, installed] of Object.entries(installs)) {
  test(`runs the scratch code although the virtualenv has the project as ${way}`, async () => {
    const project = createProject('pytest', {
      'src/shop/__init__.py': 'PRICE = 2\n',
      'src/shop/tax.py': '',
      'tests/test_shop.py': `import subprocess, sys, helper
def test_price():
    import shop
    assert shop.PRICE == 2
def test_tax():
    import shop.tax
def test_child():
    subprocess.run([sys.executable, "-I", "-c", "import shop; assert shop.PRICE == 2"], check=True)
`,
    });
    execFileSync('python3', ['-m', 'venv', '--without-pip', '--system-site-packages', project.path('.venv')]);
    const ask = ['-c', 'import site; print(site.getsitepackages()[0], end="")'];
    const packages = execFileSync(project.path('.venv/bin/python'), ask, { encoding: 'utf8' }).slice(
      project.root.length,
    );
    for (const [name, text] of Object.entries({ ...installed(project.root), 'helper.py': '' }))
      project.write({ [`${packages}/${name}`]: text });
    const before = fingerprint(project.root);

    await withScratch(project, async (runTree) => {
      expect(Object.values((await runTree()).statuses)).toEqual(['passed', 'passed', 'passed']);
      const old = await runTree({ edits: { 'src/shop/__init__.py': 'PRICE = 1\n', 'src/shop/tax.py': undefined } });
      expect(Object.values(old.statuses)).toEqual(['failed', 'failed', 'failed']);
      expect(old.leaks).toEqual([]);
    });
    expect(fingerprint(project.root)).toBe(before);
  });
}

test('files and tests may have any name', async () => {
  const body =
    'import pytest\n@pytest.mark.parametrize("n", ["a] b\\n"])\ndef test_été(n): print("1 passed"); assert 0\n';
  const files = ['--help_test.py', "crème [brûlée]'s/test_a b.py"];
  await withScratch(createProject('pytest', Object.fromEntries(files.map((file) => [file, body]))), async (runTree) => {
    for (const file of files) {
      const { statuses } = await runTree({ only: [{ file, titles: ['test_été[a] b\\n]'] }] });
      expect(statuses).toEqual({ [`${file} > test_été[a] b\\n]`]: 'failed' });
    }
  });
});
