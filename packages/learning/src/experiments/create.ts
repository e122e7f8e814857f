import { appendFileSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findInstallation, type Host, hostNamed } from '@pan/adapters';
import { initRepo } from '@pan/repo';
import { PanError, wholeNumber } from '@pan/store';
import type { Installer } from '../installer.ts';
import { type Experiment, FILES, type Manifest } from './experiment.ts';
import { readIdea } from './idea.ts';
import type { Lab } from './lab.ts';
import { slugOf } from './slug.ts';

const POINTS = 80;
const STAND_IN = { 'user.name': 'PAN experiment', 'user.email': 'experiment@pan.invalid' };

export interface NewExperiment {
  slug: string;
  /** The path of a Markdown file. */
  idea: string;
  /** This and the next are the idea's own, unless they are given. */
  runtime?: string | undefined;
  budget?: number | undefined;
  /** The host, if neither names one. */
  usualRuntime?: string | undefined;
  install: Installer;
  env?: NodeJS.ProcessEnv;
}

/** A repository of its own, with the idea and PAN in it. `cautions` is what the user has yet to allow in the host. */
export async function createExperiment(lab: Lab, request: NewExperiment): Promise<Experiment & { cautions: string[] }> {
  const { usualRuntime = 'claude', install, env = process.env } = request;
  const slug = slugOf(request.slug);
  const idea = await readIdea(request.idea);
  const host = hostNamed(request.runtime ?? idea.runtime?.toLowerCase() ?? usualRuntime);
  const budget = wholeNumber('The budget', request.budget ?? pointsIn(idea.budget, request.idea), { min: 1 });
  const path = join(lab.root, slug);
  if (lstatSync(path, { throwIfNoEntry: false }))
    throw new PanError('experiment_exists', `${path} exists already.`, { fix: 'Choose another slug.' });

  const firstMade = mkdirSync(lab.root, { recursive: true });
  // Not recursive: of two that come at once, one fails here, with nothing to clear away.
  mkdirSync(path);
  try {
    const manifest: Manifest = { slug, runtime: host.name, budget, created_at: new Date().toISOString() };
    await furnish(path, idea.text, manifest, () => install(host, path));
    return { name: slug, path, ...manifest, cautions: cautionsOf(host, path, env) };
  } catch (error) {
    rmSync(path, { recursive: true, force: true });
    if (firstMade && readdirSync(lab.root).length === 0) rmSync(firstMade, { recursive: true });
    throw error;
  }
}

async function furnish(path: string, idea: string, manifest: Manifest, install: () => Promise<unknown>): Promise<void> {
  const repo = await initRepo(path);
  if (!(await repo.identity())) await initRepo(path, STAND_IN);
  mkdirSync(join(repo.gitDir, 'info'), { recursive: true });
  appendFileSync(join(repo.gitDir, 'info', 'exclude'), `\n/${FILES.outcome}\n`);
  mkdirSync(join(path, FILES.planning));
  writeFileSync(join(path, FILES.idea), idea);
  await install();
  writeFileSync(join(path, FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
  await repo.commit('Start from the idea', await repo.uncommitted());
}

function pointsIn(typed: string | undefined, file: string): number {
  const points = /^(\d+)(?: ?(?:points?|pts))?$/i.exec(typed ?? `${POINTS}`)?.[1];
  if (points) return Number(points);
  throw new PanError('bad_idea', `The budget in ${file} is "${typed}", which is no number of points.`, {
    fix: 'Write it as `budget: 80`, or give --budget.',
  });
}

function cautionsOf(host: Host, root: string, env: NodeJS.ProcessEnv): string[] {
  const installation = findInstallation(host, { root, env });
  const obstacles = installation ? host.obstacles({ ...installation, root, env }) : [];
  return obstacles.filter(({ blocks }) => blocks.length > 0).map(({ problem, fix }) => `${problem} ${fix}`);
}
