import { dirOf, isAside } from '../../paths.ts';
import { quote } from '../../scripts/shell.ts';
import { JAVASCRIPT, javascriptTests } from '../javascript.ts';
import type { Runner } from '../runner.ts';

// What `node --test` finds unaided on every supported version.
const FOUND_UNAIDED = /(?:(?:^|\/)(?:test\/.*|test|test-[^/]*)|[._-]test)\.[cm]?js$/;

export const nodeTest: Runner = {
  name: 'node:test',
  files: JAVASCRIPT,
  descends: true,
  starts: ([program = '', ...args]) =>
    program === 'borp' || (/^(?:node|tsx)$/.test(program) && args.includes('--test')),

  async discover(files) {
    const candidates = javascriptTests(files).filter(
      (path) => !isAside(dirOf(path).replace(/(?:^|\/)_*tests?_*(?=\/|$)/, '')),
    );
    const texts = await Promise.all(candidates.map((path) => files.read(path)));
    const tests = candidates.filter((_, index) => /['"]node:test['"]/.test(texts[index] ?? ''));
    if (tests.length === 0) return [];
    const named = tests.every((path) => FOUND_UNAIDED.test(path)) ? [] : tests.map((path) => quote(`./${path}`));
    return [{ dir: '', command: ['node --test', ...named].join(' ') }];
  },
};
