import { createProject, testWith } from '@pan/fixtures';
import { expect } from 'vitest';
import { check } from '../../src/index.ts';

const adder = (body, examples) => ({
  'adder.py': `def add(a, b):\n    """Adds.\n\n    ${examples}\n    """\n    return ${body}\n`,
});
const EXAMPLE = '>>> add(2, 3)\n    5';

testWith('pytest')('a Python doctest may grow, and may not be rewritten to hide a regression', async () => {
  const project = createProject('pytest', {
    ...adder('a + b', EXAMPLE),
    'test_adder.py': 'from adder import add\n\ndef test_doubles():\n    assert add(2, 2) == 4\n',
    'pytest.ini': '[pytest]\naddopts = --doctest-modules\n',
  });
  const codes = async (files) => (await check({ cwd: project.write(files).root })).reasons.map(({ code }) => code);
  expect(await codes(adder('b + a', `${EXAMPLE}\n    >>> add(0, 0)\n    0`))).toEqual([]);
  expect(await codes(adder('a * b', EXAMPLE.replace('5', '6')))).toEqual(['behaviour_changed']);
});
