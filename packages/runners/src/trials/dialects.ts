import { basename } from 'node:path';
import { pathWithin } from '@pan/store';
import { escapeRegExp } from '../furnish/site.ts';
import type { Dialect } from './programs.ts';
import { TRACE } from './types.ts';

const verdict =
  (pattern: RegExp, pass: string): Dialect['read'] =>
  (line) => {
    const { name, word } = pattern.exec(line)?.groups ?? {};
    return name === undefined ? undefined : { name, passed: word === pass };
  };

const GO_REPLACED = /^-test\.(?:v|skip|testlogfile|gocoverdir|coverprofile|timeout)=/;

export const goTest: Dialect = {
  name: ({ cwd }, root) => pathWithin(root, cwd) || '.',
  argv({ argv }, { skip, mutant }) {
    const own = argv.flatMap((arg) => /^-test\.skip=(.+)/.exec(arg)?.[1] ?? []);
    const skipped = [...own, ...(skip.length > 0 ? [`^(${skip.map(escapeRegExp).join('|')})$`] : [])];
    const [program = '', ...args] = argv.filter((arg) => !GO_REPLACED.test(arg));
    return [
      program,
      '-test.v',
      `-test.failfast=${mutant !== TRACE}`,
      ...(skipped.length > 0 ? [`-test.skip=${skipped.join('|')}`] : []),
      ...args,
    ];
  },
  canSkip: true,
  isParallel: true,
  read: verdict(/--- (?<word>PASS|FAIL): (?<name>[^\s/]+) \(/, 'PASS'),
  end: /(?:PASS|FAIL)$/,
};

export const libtest: Dialect = {
  name: ({ argv: [program = ''] }) =>
    /[\\/]deps[\\/]/.test(program) ? basename(program).replace(/-[\da-f]{16}$/, '') : 'doctests',
  argv({ argv }, { skip }) {
    const isFiltered = argv.slice(1).some((arg) => !arg.startsWith('-') || arg === '--exact');
    return [
      ...argv,
      ...(skip.length > 0 && !isFiltered ? ['--exact'] : []),
      ...skip.flatMap((name) => ['--skip', name]),
    ];
  },
  canSkip: true,
  isParallel: false,
  read: verdict(/^test (?<name>.+?)(?: - should panic)? \.\.\. (?<word>ok|FAILED)/, 'ok'),
  end: /^test result: /,
};

export const nodeTest: Dialect = {
  name: ({ file = '' }, root) => pathWithin(root, file) ?? file,
  argv: ({ argv }) => argv,
  canSkip: false,
  isParallel: true,
  read: verdict(/^\s*(?<word>ok|not ok) \d+ - (?!.* # (?:SKIP|TODO)\b)(?<name>.*)/, 'ok'),
  end: /^1\.\.\d+$/,
};
