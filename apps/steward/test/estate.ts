import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { createFolder, createRepo } from '@pan/fixtures';
import { onTestFinished } from 'vitest';
import { steward } from '../src/cli.ts';
import { openEstate } from '../src/estate.ts';
import { SMALL_PAN } from './small-pan.ts';

export async function smallPan(files = {}) {
  const project = createRepo({ ...SMALL_PAN, ...files });
  const home = createFolder().root;
  const keyboard = new AbortController();
  const told = [];
  const context = { signal: keyboard.signal, progress: (line) => told.push(line) };
  const call = (...args) => steward([...args, '--repo', project.root, '--home', home], context);
  return { project, estate: await openEstate(project.root, home), call, told, interrupt: () => keyboard.abort() };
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

/** A registry of the test's own. `pages` may be changed while it runs. */
export async function serve(pages) {
  const statuses = [];
  const server = createServer(({ url, headers }, response) => {
    const etag = `"${hash('sha1', pages[url] ?? '')}"`;
    statuses.push(url in pages ? (headers['if-none-match'] === etag ? 304 : 200) : 404);
    response.writeHead(statuses.at(-1), { etag, connection: 'close' }).end(pages[url]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, statuses };
}
