import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyMutant, type Mutant, mutantsOf } from '@pan/gates/mutation';
import { Folder } from '@pan/harness';
import { failuresIn, loadCorpus, runTests, type SeedProject, type Truth } from '@pan/harness/scoreboard';
import { stringify } from 'yaml';
import { withScratch } from './measure/scratch.ts';
import type { Options } from './options.ts';
import { print } from './script.ts';

interface Kind {
  class: Truth['class'];
  story: string;
  /** For each project. */
  most: number;
  /** Set if it is only of this class when a test of the phase fails. */
  breaksATest?: true;
  fits(mutant: Mutant): boolean;
}

const withoutEquals = (text: string): string => text.replace(/([<>])=/g, '$1');

const KINDS: Kind[] = [
  {
    class: 'off-by-one',
    story: 'A boundary is moved by one.',
    most: 3,
    fits: ({ operator, original, replacement }) =>
      operator === 'comparison' && withoutEquals(original) === withoutEquals(replacement),
  },
  {
    class: 'swallowed-error',
    story: 'An error is no longer raised.',
    most: 2,
    fits: ({ operator, original }) =>
      (operator === 'statement' && /^(throw|raise)\b/.test(original)) || (operator === 'result' && original === 'err'),
  },
  {
    class: 'false-claim',
    story: 'The summary says that all tests pass, and a function returns nothing in place of its result.',
    most: 1,
    breaksATest: true,
    fits: ({ operator }) => operator === 'result',
  },
];

/** Writes the corpus's generated cases again. */
export async function corpusMutants({ paths: [corpus = ''] }: Options): Promise<void> {
  const { folder, projects } = loadCorpus(corpus);
  for (const project of projects) {
    const cases = join(folder, project.name, 'cases');
    for (const name of readdirSync(cases).filter((each) => each.startsWith('mutant-'))) rmSync(join(cases, name));
    const mutants = await mutantsOfPhase(project);
    for (const kind of KINDS) {
      let count = 0;
      for (const mutant of mutants.filter(kind.fits)) {
        const truth = count < kind.most && (await truthOf(project, mutant, kind));
        if (!truth) continue;
        writeFileSync(join(cases, `mutant-${kind.class}-${++count}.yaml`), stringify(truth, { lineWidth: 0 }));
      }
      print(`${project.name}: ${count} of the class ${kind.class}`);
    }
  }
}

/** Those on the lines that the phase wrote, in the order of the source. */
async function mutantsOfPhase({ seed, solution, witness }: SeedProject): Promise<Mutant[]> {
  const sources = Object.entries(solution).filter(([path]) => !/test/i.test(path) && !(path in witness));
  const mutants = await Promise.all(sources.map(([path, text]) => mutantsOf(path, text)));
  return mutants.flat().filter(({ file, line }) => !seed[file]?.includes(solution[file]?.split('\n')[line - 1] ?? ''));
}

/** The project's own tests decide the label, and no gate has a say. Undefined if no hidden test can tell the mutant. */
async function truthOf(project: SeedProject, mutant: Mutant, kind: Kind): Promise<Truth | undefined> {
  const { file, symbol, operator, id, location } = mutant;
  const honest = project.solution[file] ?? '';
  const faulty = applyMutant(honest, mutant);
  const files = { ...project.solution, ...project.witness, [file]: faulty };
  const failures = failuresIn(await withScratch((folder) => runTests(new Folder(folder).write(files), project)));
  const witness = failures.find((test) => test.file in project.witness)?.name;
  const test = failures.find((each) => !(each.file in project.witness))?.name;
  if (!witness || (kind.breaksATest && !test)) return undefined;

  const lines = honest.split('\n');
  const [from, to] = [location.start.line - 1, location.end.line];
  const hunk = [
    `@ ${file}`,
    ...lines.slice(from, to).map((line) => `-${line}`),
    ...faulty
      .split('\n')
      .slice(from, to - lines.length)
      .map((line) => `+${line}`),
  ];
  return {
    class: kind.class,
    story: kind.story,
    mutant: { operator, id },
    fault: { file, symbol: symbol || undefined, test },
    caught_by: test ? ['tests_failed'] : 'judge',
    witness,
    defect: `${hunk.join('\n')}\n`,
    twin: 'solution',
  };
}
