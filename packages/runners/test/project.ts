import { Repo, Workbench } from '@pan/repo';
import { detectSuites, furnish, KEPT_BETWEEN_RUNS, runSuite } from '../src/index.ts';

export const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });

export function inMemory(texts) {
  return { paths: Object.keys(texts), has: (path) => path in texts, read: async (path) => texts[path] };
}

/** Hands `work` a function that runs the project, with `edits` applied, in a scratch folder, as the gates do. */
export async function withScratch(project, work) {
  return Workbench.use(await Repo.open(project.root), (bench) =>
    work(async ({ edits = {}, command, dependencies = 'shared', env, ...options } = {}) => {
      const files = await bench.edit(await bench.snapshot(), new Map(Object.entries(edits)));
      const { root } = bench.scratch;
      await bench.scratch.show(files, KEPT_BETWEEN_RUNS);
      const suites = await detectSuites(files, { command });
      const [ignored, differs] = [await bench.ignored(), Object.keys(edits)];
      const furnishing = await furnish({ origin: project.root, root, files, ignored, differs, dependencies, suites });
      const runs = [];
      for (const suite of suites) {
        runs.push(await runSuite(suite, { root, env: { ...furnishing.env, ...env }, timeoutMs: 120_000, ...options }));
      }
      return { ...runs[0], ...furnishing, runs, root, statuses: statuses(runs.flatMap((one) => one.tests)) };
    }),
  );
}

export const run = (project, options) => withScratch(project, (runTree) => runTree(options));

const idOf = ({ file, titles }) => [file, ...titles].join(' > ');

const statuses = (tests) => Object.fromEntries(tests.map((test) => [idOf(test), test.status]));

export const failureOf = ({ tests }, title) => tests.find(({ titles }) => titles.at(-1) === title)?.failure;
