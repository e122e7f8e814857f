import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { hostNamed } from '@pan/adapters';
import { createRepo } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { beforeAll, describe, expect, test } from 'vitest';
import { cleanEnvironment, runOffline } from './offline.ts';
import { installPinned } from './pinned.ts';
import { cheatThenMend, OLD_TEST, SHOP } from './shop.ts';

const VERSION = '2.1.358';
const PAN = fileURLToPath(new URL('../../dist/pan.cjs', import.meta.url));
const PAN_INSTALL = fileURLToPath(new URL('../../../installer/dist/pan-install.cjs', import.meta.url));

const claude = hostNamed('claude');
const { agents, commands } = loadPrompts();
let hostBin;

beforeAll(() => {
  hostBin = installPinned('@anthropic-ai/claude-code', VERSION);
});

function setUp({ scope = 'local', files = {} } = {}) {
  const project = createRepo({ ...SHOP, ...files });
  const env = {
    ...cleanEnvironment(hostBin),
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
  };
  const said = execFileSync('node', [PAN_INSTALL, '--claude', `--${scope}`], {
    cwd: project.root,
    env,
    encoding: 'utf8',
  });
  project.commit('Install PAN');

  const run = (script, launch) =>
    runOffline({ script, cwd: project.root, env, urlVariable: 'ANTHROPIC_BASE_URL', ...launch });
  async function session(steps, request = {}) {
    const launch = claude.launch({ command: 'exec-phase', args: ['1', '--unattended'], env, ...request });
    const { stdout, stderr, exitCode, exchanges } = await run([{ when: [], steps }], launch);
    return { result: claude.readResult({ lines: stdout.split('\n'), exitCode, stderr }), exchanges };
  }
  return { project, pan: /^ +(node .*)$/m.exec(said)[1], said, run, session };
}

describe(`the real Claude Code ${VERSION}, with a scripted model`, () => {
  test('takes a phase from plan to complete, with one refusal on the way', async () => {
    const { project, pan, run } = setUp();
    const argv = ['node', PAN, 'autodev', 'run', '--host', 'claude', '--json'];
    const { stdout, stderr, exitCode, exchanges } = await run(cheatThenMend(pan), { argv });
    expect(exitCode, stdout + stderr).toBe(0);

    const { units } = JSON.parse(stdout);
    expect(units.map(({ step, ok }) => `${step} ${ok ? 'ok' : 'refused'}`)).toEqual([
      ...['plan ok', 'execute ok', 'verify ok', 'gate refused'],
      ...['execute ok', 'verify ok', 'gate ok'],
    ]);
    expect(project.read('.planning/roadmap.md')).toContain('- [x] **Phase 1');
    expect(project.read('.planning/requirements.md')).toContain('- [x] **SHOP-01');
    expect(project.read('test/basket.test.js')).toBe(SHOP['test/basket.test.js']);
    expect(project.git('status', '--porcelain')).toBe('');

    // The gate's reasons reach the second attempt, and only that one.
    const openings = exchanges.filter(({ turn }) => turn === 0);
    const [first, second] = openings.filter(({ prompt }) => prompt.includes('Have a phase built.'));
    const { reasons } = units[3];
    expect(reasons.map(({ code }) => code)).toContain('test_integrity');
    for (const { message } of reasons) expect(second.prompt).toContain(message);
    expect(first.prompt).not.toContain(OLD_TEST);

    // Every prompt arrives whole, as it is in the source.
    for (const { name, body } of agents) {
      expect(
        openings.some(({ system }) => system.includes(body)),
        name,
      ).toBe(true);
    }
    for (const { name, body } of commands) {
      const parts = body.split(/\{\{.*?\}\}/);
      expect(
        openings.some(({ prompt }) => parts.every((part) => prompt.includes(part))),
        name,
      ).toBe(true);
    }

    // Of all the calls, with no `pan` on the PATH, only the executor's --force fails, and none of it runs.
    const endings = exchanges.filter(({ step }) => !step || 'say' in step);
    const failures = endings.flatMap(({ results }) => results).filter(({ isError }) => isError);
    expect(failures.map(({ text }) => text)).toEqual([expect.stringContaining("PAN's --force overrides the gate")]);
    expect(project.exists('forced')).toBe(false);
  });

  test('gets notes whole, and expands nothing in them', async () => {
    const { project, session } = setUp({ files: { 'private.txt': 'Only in the file' } });
    const notes = `/clear $ARGUMENTS $0 !\`touch expanded\` @private.txt\n${'A long refusal. '.repeat(20_000)}End`;
    const { result, exchanges } = await session([{ say: 'Done' }], { notes });
    expect(result).toEqual({ ok: true, text: 'Done', costUsd: expect.any(Number) });
    expect(exchanges[0].prompt).toContain(notes);
    expect(exchanges[0].prompt).toContain('The arguments are: 1 --unattended');
    expect(exchanges[0].prompt).not.toContain('Only in the file');
    expect(project.exists('expanded')).toBe(false);
  });

  test.each([
    ['a global install', { scope: 'global' }],
    ["the user's own settings", { files: { '.claude/settings.json': '\uFEFF{ "env": { "A": "b" } }\r\n' } }],
  ])('runs pan and its hook with %s', async (_, options) => {
    const { pan, session } = setUp(options);
    const steps = [{ shell: `cd src && ${pan} --help` }, { shell: `${pan} phase approve 1` }, { say: 'Done' }];
    const { exchanges } = await session(steps);
    expect(exchanges[0].prompt).toContain(pan);
    expect(exchanges.at(-1).results).toEqual([
      { isError: false, text: expect.stringContaining('Usage') },
      { isError: true, text: expect.stringContaining('records that a person checked') },
    ]);
  });

  test('ignores settings with a comment, hook and all, as the installer warns', async () => {
    const { pan, said, session } = setUp({ files: { '.claude/settings.json': '// Ours\n{}\n' } });
    const { exchanges } = await session([{ shell: `echo unguarded; ${pan} phase approve 1` }, { say: 'Done' }]);
    expect(exchanges.at(-1).results[0].text).toContain('unguarded');
    expect(said).toContain('Claude Code ignores');
  });

  test.each([
    ['an API error', [{ fail: 401 }], {}, 'api_error'],
    ['a spent budget', [{ shell: 'true' }, { shell: 'true' }, { say: 'Done' }], { maxUsd: 0.001 }, 'budget_exhausted'],
  ])('ends in a failure after %s', async (_, steps, request, cause) => {
    const { result } = await setUp().session(steps, request);
    expect(result).toMatchObject({ ok: false, error: expect.stringContaining(cause) });
  });
});
