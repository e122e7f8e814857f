import { posix } from 'node:path';
import { mutantsOf } from '@pan/gates/mutation';
import type { Tree } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { reprobe, wordsIn } from '../../rails/reprobe.ts';
import type { Reach } from '../../rails/scope.ts';
import type { Lane, Task } from './lane.ts';
import { probe, sourcesIn, taskForGap, taskToCatch } from './probe.ts';

const FILES_PROBED = 8;
const MUTANTS_TRIED = 60;
const VERBS = 'apps/cli/src/verbs/';
const ENTRY = /^packages\/[^/]+\/src\/index\.[jt]s$/;
const EXPORTED = /^export (?:async )?function (\w+)/gm;

const TESTS: Reach = { words: 'tests and their data', has: (path) => ['test', 'test-support'].includes(roleOf(path)) };

const addsTests: Omit<Lane, 'name' | 'find'> = {
  headline: ({ subject, file = '' }) => `Test ${[subject, posix.basename(file)].filter(Boolean).join(' in ')}`,
  reach: () => TESTS,
  gates: (task) => [reprobe(task)],
};

/** A fault that the tests run, and let pass. */
export const mutants: Lane = {
  ...addsTests,
  name: 'mutants',
  async find(search) {
    const tried = await probe(search, sourcesIn(search).slice(0, FILES_PROBED), MUTANTS_TRIED);
    return tried.filter(({ status }) => status === 'survived').map(taskForGap);
  },
};

/** A function that a library offers, and that no test names. */
export const surface: Lane = {
  ...addsTests,
  name: 'surface',
  find: (search) => unnamedSurface(search.tree, sourcesIn(search)),
  gates: (task) => [reprobe(task, task.subject)],
};

/** A part of a verb that no test reaches. */
export const verbs: Lane = {
  ...addsTests,
  name: 'verbs',
  async find(search) {
    const files = sourcesIn(search).filter((path) => path.startsWith(VERBS));
    const unreached = (await probe(search, files, 0)).filter(({ status }) => status === 'not_covered');
    return unreached.map(taskForGap);
  },
};

/** Each comes with a fault in it, since a test that only names a function shows nothing. */
export async function unnamedSurface(tree: Tree, files: readonly string[]): Promise<Task[]> {
  const wordsOf = async (paths: readonly string[]): Promise<Set<string>> =>
    new Set((await Promise.all(paths.map((path) => tree.read(path)))).flatMap((text) => wordsIn(text)));
  const named = await wordsOf(tree.paths.filter((path) => roleOf(path) === 'test'));
  const tasks: Task[] = [];
  for (const entry of tree.paths.filter((path) => ENTRY.test(path))) {
    const offered = await wordsOf([entry]);
    for (const file of files.filter((path) => path.startsWith(`${posix.dirname(entry)}/`))) {
      const text = (await tree.read(file)) ?? '';
      for (const [, name = ''] of text.matchAll(EXPORTED)) {
        if (!offered.has(name) || named.has(name)) continue;
        const faults = (await mutantsOf(file, text)).filter(({ symbol }) => symbol === name);
        const fault = faults.findLast(({ operator }) => operator === 'result') ?? faults[0];
        if (fault) tasks.push(taskToCatch(fault, `No test names ${name}. Call it by name in one that catches this.`));
      }
    }
  }
  return tasks;
}
