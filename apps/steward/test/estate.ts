import { fileURLToPath } from 'node:url';
import { createFolder, createRepo } from '@pan/fixtures';
import { steward } from '../src/cli.ts';
import { openEstate } from '../src/estate.ts';
import { SMALL_PAN } from './small-pan.ts';

export async function smallPan(files = {}) {
  const project = createRepo({ ...SMALL_PAN, ...files });
  const home = createFolder().root;
  const context = { signal: new AbortController().signal, progress() {} };
  const call = (...args) => steward([...args, '--repo', project.root, '--home', home], context);
  return { project, estate: await openEstate(project.root, home), call };
}

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** A run of the harness, with one scripted trial. */
export const logOf = (scenario, status, startedAt = '2027-01-01T00:00:00Z') => ({
  version: 1,
  id: `${scenario} ${status} ${startedAt}`,
  startedAt,
  scenarios: [{ id: scenario, covers: [], paid: false, target: 0.8 }],
  trials: [{ scenario, repeat: 0, seed: 1, model: 'scripted', status, reason: 'No tip.', checks: [], metrics: {} }],
});

export const usageOf = (usd, at = new Date().toISOString()) => {
  const tokens = { input: 1, output: 1, cache_read: 0, cache_write: 0 };
  return { session: `${usd} ${at}`, at, agent: 'main', model: 'mystery', tokens, requests: 1, usd };
};
