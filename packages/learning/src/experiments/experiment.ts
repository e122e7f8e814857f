import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { runningLoop } from '@pan/autodev';
import { fieldsIn, PanError } from '@pan/store';
import { openProject } from '@pan/workflow';
import { slugIn } from './slug.ts';

/** From the experiment's folder. */
export const FILES = {
  planning: '.planning',
  idea: '.planning/idea.md',
  manifest: '.planning/experiment.json',
  outcome: '.planning/run-state.json',
  stop: '.planning/STOP',
} as const;

export interface Manifest {
  slug: string;
  /** The host. */
  runtime: string;
  /** Points. */
  budget: number;
  created_at: string;
}

export interface Experiment extends Manifest {
  /** Its folder's name: the slug, unless it is archived. */
  name: string;
  path: string;
}

/** Throws unless the folder itself is one that `experiment new` made, so that no verb acts on any other. */
export function experimentAt(path: string): Experiment {
  const name = basename(path);
  if (!lstatSync(path, { throwIfNoEntry: false })) {
    throw new PanError('no_such_experiment', `There is no experiment ${name} in ${dirname(path)}.`, {
      fix: '`pan experiment list` shows those there are. Give --root if they are kept elsewhere.',
    });
  }
  const unfit = (why: string): PanError =>
    new PanError('not_an_experiment', `${path} is not an experiment: ${why}.`, { fix: 'PAN leaves it alone.' });
  if (!existsSync(join(path, FILES.manifest))) throw unfit(`it has no ${FILES.manifest}`);
  const link = ['', FILES.planning, FILES.manifest].find((part) => lstatSync(join(path, part)).isSymbolicLink());
  if (link !== undefined) throw unfit(`${link || 'it'} is a link`);
  const { slug, runtime, budget, created_at } = objectIn(join(path, FILES.manifest));
  if (slug !== slugIn(name) || typeof runtime !== 'string' || typeof budget !== 'number')
    throw unfit(`its ${FILES.manifest} is damaged, or is that of another`);
  return { name, path, slug, runtime, budget, created_at: String(created_at) };
}

/** Empty unless the file holds a JSON object. */
export function objectIn(file: string): Record<string, unknown> {
  const text = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : '';
  return fieldsIn(text);
}

/** The loop's claim holds its process's start time, so an id that has since gone to another program is no sign of life. */
export async function isRunning({ path }: Experiment): Promise<boolean> {
  const project = await openProject({ cwd: path }).catch((error) =>
    error.code === 'not_a_repository' ? undefined : Promise.reject(error),
  );
  return project?.repo.root === path && (await runningLoop(project)) !== undefined;
}

export async function refuseIfRunning(experiment: Experiment): Promise<void> {
  if (!(await isRunning(experiment))) return;
  throw new PanError('experiment_running', `${experiment.name} is running.`, {
    fix: `Wait for it, or run \`pan experiment stop ${experiment.name}\`.`,
  });
}
