import { addToLedger, PINNED } from '@pan/harness';
import { inc } from 'semver';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readInbox } from '../src/watch/inbox.ts';
import { readRows } from '../src/watch/rows.ts';
import { logOf, ROOT, serve, smallPan } from './estate.ts';

const ROWS = 'apps/steward/watch.yaml';
const [CLAUDE, PIN] = PINNED.get('claude');
const PATH = `/${CLAUDE.replace('/', '%2f')}`;

const released = (latest, ...older) =>
  JSON.stringify({ 'dist-tags': { latest }, versions: Object.fromEntries([latest, ...older].map((one) => [one, {}])) });
const rowsOf = (whens) =>
  JSON.stringify(Object.entries(whens).map(([id, when]) => ({ id, status: 'watch', why: 'Look.', when })));

test('a release past the pin is news once, costs no second download, and changes no row', async () => {
  const pages = { [PATH]: released(PIN) };
  const { url, statuses } = await serve(pages);
  const rows = `\uFEFF- id: claude\r\n  status: watch\r\n  why: Look.\r\n  when: { is: past-pin, host: claude }\r\n`;
  const { project, estate, call } = await smallPan({ [ROWS]: rows });
  const news = async (latest) => {
    pages[PATH] = released(latest);
    return JSON.parse((await call('watch', '--registry', url, '--json')).stdout).deltas.map(({ fired }) => fired);
  };

  const [next, later] = [inc(PIN, 'patch'), inc(PIN, 'major')];
  const seen = [];
  for (const latest of [PIN, next, next, later, PIN]) seen.push(await news(latest));
  expect(seen).toEqual([[], [true], [], [true], [false]]);
  expect(statuses).toEqual([200, 200, 304, 200, 200]);
  expect((await readInbox(estate.home))[0].evidence).toBe(`${CLAUDE} is at ${next}, and the pin at ${PIN}.`);
  expect([project.read(ROWS), project.git('status', '--porcelain')]).toEqual([rows, '']);
});

test("each predicate fires only when it holds, and asks the registry that npm's settings name", async () => {
  const { url } = await serve({ '/npm/kiln': released('1.10.0', '1.2.0'), '/news': 'Hooks now run\nin Agents.' });
  vi.stubEnv('npm_config_registry', `${url}/npm/`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { project, call } = await smallPan({
    [ROWS]: rowsOf({
      reached: { is: 'tagged', package: 'kiln', at_least: '1.9.0' },
      short: { is: 'tagged', package: 'kiln', at_least: '1.11.0' },
      out: { is: 'released', package: 'kiln', version: '1.2.0' },
      due: { is: 'released', package: 'kiln', version: '1.3.0' },
      said: { is: 'mentioned', url: `${url}/news`, words: 'run in agents' },
      unsaid: { is: 'mentioned', url: `${url}/news`, words: 'plugins' },
      green: { is: 'passing', scenario: 'cart' },
      red: { is: 'failing', scenario: 'cart' },
    }),
  });
  for (const status of ['failed', 'passed', 'error']) await addToLedger(project.root, logOf('cart', status));
  const { deltas, unchecked } = JSON.parse((await call('watch', '--json')).stdout);
  expect([deltas.map(({ row }) => row), unchecked]).toEqual([['reached', 'out', 'said', 'green'], []]);
});

test('a row that cannot be checked fails the run, is no news, and keeps no other row waiting', async () => {
  const { url } = await serve({ '/page': '<html>', '/kiln': released('1.0.0') });
  const { call } = await smallPan({
    [ROWS]: rowsOf({
      gone: { is: 'released', package: 'gone', version: '1.0.0' },
      page: { is: 'released', package: 'page', version: '1.0.0' },
      untagged: { is: 'tagged', package: 'kiln', tag: 'next', at_least: '1.0.0' },
      unrun: { is: 'failing', scenario: 'cart' },
      locked: { is: 'mentioned', url: url.replace('//', '//me:hush@'), words: 'x' },
      out: { is: 'released', package: 'kiln', version: '1.0.0' },
    }),
  });
  const { exitCode, stdout } = await call('watch', '--registry', url);
  expect([exitCode, stdout.match(/was not checked/g).length]).toEqual([1, 5]);
  expect(stdout).toMatch(/^out fires.*answered 404.*6 rows, 1 with news\.$/s);
  expect(stdout).not.toContain('hush');
});

test.each([
  ['- id: [', 'is not YAML'],
  [rowsOf({ a: { is: 'past-pin', host: 'kiln' } }), '0.when.host'],
  [rowsOf({ a: { is: 'released', package: 'kiln', version: '2' } }), 'Give a whole version'],
])('bad rows are named: %s', async (rows, message) => {
  const { call } = await smallPan({ [ROWS]: rows });
  expect(await call('watch')).toEqual({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('a page past the limit is not checked', async () => {
  const { url } = await serve({ '/news': 'x'.repeat(65_000_000) });
  const { call } = await smallPan({ [ROWS]: rowsOf({ said: { is: 'mentioned', url: `${url}/news`, words: 'x' } }) });
  expect((await call('watch')).stdout).toContain('it is over 64 MB');
});

test('every pinned host is watched', async () => {
  expect((await readRows(ROOT)).map(({ when }) => when.host)).toEqual(expect.arrayContaining([...PINNED.keys()]));
});
