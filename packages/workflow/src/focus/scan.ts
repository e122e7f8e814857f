import { type JudgeOptions, type Reason, withLab } from '@pan/gates';
import { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { policyOf } from '../policy.ts';
import { bloatIn, marksIn } from './in-code.ts';
import { docsOf, findingsOf, todosOf } from './in-records.ts';
import { readSuite, type Suite } from './in-tests.ts';
import type { Category, Item } from './item.ts';

export interface ScanOptions extends Pick<JudgeOptions, 'signal' | 'onEvent'> {
  /** By default, all but `distill`, which takes code away and so has to be asked for. */
  category?: Category | undefined;
  /** What the tests said of this very tree, which saves running them. */
  suite?: Suite | undefined;
  /** A commit to scan in place of the working tree. */
  head?: string | undefined;
}

export interface Scan {
  /** The most urgent first. */
  items: Item[];
  obstacle?: Reason | undefined;
}

/** Finds work with code alone. It writes nothing. */
export function scanForWork(project: Project, options: ScanOptions = {}): Promise<Scan> {
  const { category, head } = options;
  const wants = (...some: Category[]): boolean => (category ? some.includes(category) : !some.includes('distill'));
  return Workbench.use(
    project.repo,
    async (bench) => {
      const tree = await bench.snapshot();
      const policy = policyOf(project, project.planning.config());
      const [suite, ...found] = await Promise.all([
        options.suite ?? withLab(bench, { commit: undefined, tree }, { ...options, policy }, readSuite),
        findingsOf(project, tree),
        todosOf(project),
        wants('docs') ? docsOf(project).then((docs) => docs.filter(({ file = '' }) => tree.has(file))) : [],
        wants('features', 'stability', 'cleanup') ? marksIn(project, tree) : [],
        wants('distill') ? bloatIn(project, tree) : [],
      ]);
      const items = [suite.failing, ...found].flat().filter((item) => wants(item.category));
      return { items: items.sort((a, b) => a.priority - b.priority), obstacle: suite.obstacle };
    },
    { head },
  );
}
