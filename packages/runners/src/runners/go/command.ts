import { parseArguments } from '../../scripts/arguments.ts';

export interface GoCommand {
  /** For `go list`: the packages, and the flags that decide which files they have. */
  selection: string[];
  /** Whether the project has a `-run` of its own, which a second one would replace. */
  isFiltered: boolean;
  /** The command for these packages, and in them for the tests of these names. */
  argvFor(packages: string[], names: string[] | undefined): string[];
}

const SELECTING = ['tags', 'mod', 'modfile'];
const OTHER_VALUED =
  'run skip timeout count p parallel cpu bench benchtime covermode coverpkg coverprofile ldflags gcflags asmflags vet shuffle exec o outputdir overlay';
const REPLACED = /^--?(?:json|failfast|update\S*)(?:=.*)?$/;

const spellings = (name: string): string[] => [`-${name}`, `--${name}`];

export function parseCommand(argv: readonly string[]): GoCommand {
  const end = argv.includes('-args') ? argv.indexOf('-args') : argv.length;
  const takesValue = [...SELECTING, ...OTHER_VALUED.split(' ')].flatMap(spellings);
  const { operands, flags, values, has } = parseArguments(argv.slice(2, end), takesValue);
  const selecting = SELECTING.flatMap((name) => values(spellings(name)).map((value) => `-${name}=${value}`));
  const isFiltered = has(spellings('run'));
  return {
    selection: [...selecting, ...flags.filter((flag) => flag === '-race'), ...operands],
    isFiltered,
    argvFor: (packages, names) => [
      ...argv.slice(0, 2),
      '-json',
      // Lists every compile error, not the first ten.
      '-gcflags=-e',
      ...flags.filter((flag) => !REPLACED.test(flag)),
      '-count=1',
      // It would keep tests that compile from running.
      '-vet=off',
      ...(names && !isFiltered ? [`-run=^(${names.join('|')})$`] : []),
      ...packages.flatMap((name) => (name === 'command-line-arguments' ? operands : [name])),
      ...argv.slice(end),
    ],
  };
}
