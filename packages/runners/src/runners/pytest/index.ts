import { posix } from 'node:path';
import { ancestors, dirOf, isAside } from '../../paths.ts';
import { roleOf } from '../../roles.ts';
import { quote } from '../../scripts/shell.ts';
import type { Runner } from '../runner.ts';

const PROJECT_FILE = /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|tox\.ini|setup\.(?:cfg|py))$/;
const DEFAULT_NAME = /(?:^|\/)test_[^/]*\.py$|_test\.py$/;

export const pytest: Runner = {
  name: 'pytest',
  // Doctests live in prose too.
  files: /\.(?:py|rst|txt|md)$/,
  descends: false,
  starts: ([program = '']) => /^py\.?test(?:-3)?$/.test(program),

  async discover(files) {
    const projects = new Map(files.paths.filter((path) => PROJECT_FILE.test(path)).map((path) => [dirOf(path), path]));
    const tests = files.paths.filter((path) => path.endsWith('.py') && roleOf(path) === 'test');
    const homeOf = (path: string): string => ancestors(dirOf(path)).find((dir) => projects.has(dir)) ?? '';
    const counted = tests.filter((path) => !isAside(dirOf(path).replace(/(?:^|\/)tests?(?:\/.*)?$/, '')));
    const homes = [...new Set(counted.map(homeOf))].filter((dir) => !isAside(dir));

    return homes.map((dir) => {
      const own = counted.filter((path) => homeOf(path) === dir);
      const unusual = own.some((path) => DEFAULT_NAME.test(path)) ? [] : ['-o python_files=tests.py'];
      const inner = homes.filter((other) => other !== dir && ancestors(other).includes(dir));
      const ignored = inner.map((other) => `--ignore=${quote(posix.relative(`/${dir}`, `/${other}`))}`);
      const definedIn = projects.get(dir);
      return { dir, command: ['python3 -m pytest', ...unusual, ...ignored].join(' '), ...(definedIn && { definedIn }) };
    });
  },
};
