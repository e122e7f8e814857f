import { mkdir, mkdtemp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AutodevResult, runAutodev } from '@pan/autodev';
import { writeDossier } from '@pan/autodev/dossier';
import { initRepo } from '@pan/repo';
import { PanError, writeAtomic } from '@pan/store';
import { openProject } from '@pan/workflow';
import type { VerbContext } from '../verb.ts';
import { scriptedHost } from './host.ts';
import { narrationOf, OPENING_WORDS } from './narration.ts';
import { PROJECT } from './project.ts';

export interface DemoResult extends AutodevResult {
  agent: 'scripted';
  dir: string;
  /** The path of the run's page. */
  dossier: string;
}

// The demo must run whatever the user's own git settings ask of a commit.
const GIT_SETTINGS = {
  'user.name': 'PAN demo',
  'user.email': 'demo@example.com',
  'commit.gpgsign': 'false',
  'core.hooksPath': '.git/hooks',
};

export async function runDemo(
  given: string | undefined,
  { signal, narrate, color }: Pick<VerbContext, 'signal' | 'narrate' | 'color'>,
): Promise<DemoResult> {
  const dir = given ?? (await mkdtemp(join(tmpdir(), 'pan-demo-')));
  await mkdir(dir, { recursive: true });
  if ((await readdir(dir)).length > 0)
    throw new PanError('folder_not_empty', `${dir} is not empty.`, { fix: 'Give --dir a new or empty folder.' });
  await Promise.all(Object.entries(PROJECT).map(([file, text]) => writeAtomic(join(dir, file), text)));
  const repo = await initRepo(dir, GIT_SETTINGS);
  await repo.commit('Start the basket', Object.keys(PROJECT));

  narrate(OPENING_WORDS);
  const project = await openProject({ cwd: dir });
  const result = await runAutodev(project, {
    host: scriptedHost,
    signal,
    onEvent(event) {
      const words = narrationOf(event, color);
      if (words !== undefined) narrate(words);
    },
  });
  return { agent: 'scripted', dir, ...result, dossier: (await writeDossier(project)).html };
}
