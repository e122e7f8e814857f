import { type Finding, familyOf, findingsIn, readLedger } from '@pan/findings';
import { type Mutant, mutantsOf } from '@pan/gates/mutation';
import { count } from '@pan/page/words';
import { listTodos } from '@pan/planning';
import type { Tree } from '@pan/repo';
import { lintDocs } from '../docs/lint.ts';
import type { Project } from '../open.ts';
import { type Category, type Item, idFor } from './item.ts';

const OF_FAMILY: Record<string, Category | undefined> = {
  security: 'security',
  logic: 'stability',
  test_gap: 'tests',
  performance: 'optimize',
};
const OF_SEVERITY = { critical: 0, high: 1, medium: 2, low: 4, info: 6 };

/** Open findings, and those that a person has deferred. */
export async function findingsOf(project: Project, tree: Tree): Promise<Item[]> {
  const owed = findingsIn(await readLedger(project.planning.dir)).filter(
    ({ status, severity }) => (status === 'open' || status === 'deferred') && severity !== 'info',
  );
  return Promise.all(owed.map((finding) => itemOf(finding, finding.file && project.inRepo(finding.file), tree)));
}

async function itemOf(finding: Finding, file: string | undefined, tree: Tree): Promise<Item> {
  const mutant = await mutantIn(tree, file, finding.key);
  const kind = mutant ? 'mutant' : 'finding';
  return {
    id: idFor(kind, finding.id),
    kind,
    category: OF_FAMILY[familyOf(finding.class)] ?? 'cleanup',
    priority: OF_SEVERITY[finding.severity] + (finding.status === 'deferred' ? 1 : 0),
    title: finding.summary,
    file,
    line: mutant?.line ?? finding.line,
    ref: finding.id,
    mutant: mutant?.id,
    detail: mutant ? faultOf(mutant) : finding.evidence,
  };
}

export function faultOf({ original, replacement }: Mutant): string {
  return `The code:\n${original}\n\nThe fault:\n${replacement}`;
}

export async function mutantIn(tree: Tree, file?: string, id?: string): Promise<Mutant | undefined> {
  if (file === undefined || id === undefined) return undefined;
  return (await mutantsOf(file, (await tree.read(file)) ?? '')).find((mutant) => mutant.id === id);
}

export function todosOf(project: Project): Item[] {
  return listTodos(project.planning).map(({ file, path, title }) => ({
    id: idFor('todo', file),
    kind: 'todo',
    category: 'features',
    priority: 4,
    title,
    ref: file,
    detail: project.planning.disk.read(path),
  }));
}

/** One item for each document that names something which is not there. */
export async function docsOf(project: Project, only: readonly string[] = []): Promise<Item[]> {
  const errors = (await lintDocs(project.planning, only)).problems.filter(({ severity }) => severity === 'error');
  return [...new Set(errors.flatMap(({ file }) => file ?? []))].map((file) => {
    const own = errors.filter((problem) => problem.file === file);
    return {
      id: idFor('doc', file),
      kind: 'doc',
      category: 'docs',
      priority: 5,
      title: `${count(own.length, 'reference')} to something that is not there`,
      file: project.inRepo(file),
      line: own[0]?.line,
      detail: own.map(({ line, message }) => `Line ${line}: ${message}`).join('\n'),
    };
  });
}
