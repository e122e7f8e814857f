import { ancestors, dirOf, dirsWith, isAside, joinPath } from '../../paths.ts';
import { roleOf } from '../../roles.ts';
import type { Runner } from '../runner.ts';
import { run } from './run.ts';

export const go: Runner = {
  name: 'go',
  files: /_test\.go$/,
  descends: false,
  starts: ([program, verb, ...args]) =>
    program === 'go' && verb === 'test' && !args.some((arg) => /^-(?:c|list|fuzz)(?:=|$)/.test(arg)),

  async discover({ paths }) {
    const modules = dirsWith(paths, 'go.mod');
    const tests = paths.filter((path) => go.files.test(path) && roleOf(path) === 'test');
    const tested = new Set(tests.map((path) => ancestors(dirOf(path)).find((dir) => modules.includes(dir))));
    return modules
      .filter((dir) => tested.has(dir) && !isAside(dir))
      .map((dir) => ({ dir, command: 'go test ./...', definedIn: joinPath(dir, 'go.mod') }));
  },

  driver: { program: 'go', run },
};
