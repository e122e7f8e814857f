import { statSync, symlinkSync } from 'node:fs';
import { createRepo, fingerprint } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { describe, expect, test } from 'vitest';
import { runHook } from '../../src/hook/run.ts';
import { kiln, MEMORY } from './project.ts';

const TRACE = '.planning/optimization/traces/newer.jsonl';
const FORCE = 'pan phase complete 1 --force --reason Done';

const suggesting = (...suggestions) => ({
  '.planning/optimization/suggestions.md': `---\nsuggestions: ${JSON.stringify(suggestions)}\n---\n`,
});

/** A project in which the guard has denied a call, and the optimizer has a rule for that. */
async function taught(files) {
  const site = kiln(files);
  await site.shell(FORCE);
  const [{ id }] = (await site.pan('learn')).patterns;
  const suggestion = { pattern: id, agent: 'pan-executor', rule: 'Mend, and never force.' };
  site.project.write(suggesting(suggestion));
  return { ...site, id, suggestion };
}

describe('the trace', () => {
  test('has nothing of an allowed call, or of a project that is not planned', async () => {
    const [{ project, shell }, other] = [kiln(), createRepo({ 'a.js': '' })];
    const before = [fingerprint(project.root), fingerprint(other.root)];
    await shell('ls');
    await shell(FORCE, { cwd: other.root });
    expect([fingerprint(project.root), fingerprint(other.root)]).toEqual(before);
  });

  test('keeps no secret, and stays out of git', async () => {
    const { project, shell } = kiln();
    const token = `ghp_${'aB3d'.repeat(9)}`;
    await shell(`A=${token} B=opensesame42 ${FORCE} ${'x'.repeat(320)} ${token}`, { env: { MY_KEY: 'opensesame42' } });
    expect(project.read(TRACE)).toContain('A=[redacted] B=[redacted] pan phase');
    expect(project.read(TRACE)).not.toContain('ghp_');
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('is bounded, and is read past damaged lines', async () => {
    const { project, shell, pan } = kiln();
    for (const round of ['first', 'second']) {
      project.write({ [TRACE]: `null\n{"at":1,"type":"denied","why":[]}\n${round.repeat(250_000)}\n` });
      await shell(FORCE);
    }
    expect(statSync(project.path(TRACE)).size).toBeLessThan(1000);
    expect(project.read(TRACE.replace('newer', 'older'))).not.toContain('first');
    expect((await pan('learn')).patterns).toMatchObject([{ count: 1 }]);
  });

  test("of a worktree is the project's", async () => {
    const { project, shell } = kiln();
    project.git('worktree', 'add', '--quiet', '.pan/worktrees/a');
    await shell(FORCE, { cwd: project.path('.pan/worktrees/a') });
    expect(project.read(TRACE)).toContain('"denied"');
  });

  test('is not written through a link, and nor is a report', async () => {
    const { project, shell, pan } = kiln({ '.gitignore': 'mine\n' });
    project.write({ 'traces/newer.jsonl': '{ "at": "2026-01-01", "type": "denied" }\n' }).commit();
    symlinkSync('..', project.path('.planning/optimization'));
    await shell(FORCE);
    expect((await pan('learn')).error.code).toBe('linked_file');
    expect(project.git('diff')).toBe('');
  });

  test("has an agent's start on a host that tells of it only as its model is chosen", async () => {
    const { project } = kiln();
    const readInput = () => JSON.stringify({ cwd: project.root, delegation: { agent: 'pan-planner', task: 'Plan' } });
    await runHook(['pre-model', '--host', 'opencode'], { cwd: project.root, env: {}, readInput });
    expect(JSON.parse(project.read(TRACE))).toMatchObject({ type: 'started', agent: 'pan-planner', what: 'Plan' });
  });

  test('that cannot be written lets no denied call through', async () => {
    const { shell } = kiln({ '.planning/optimization': 'A file in the way' });
    expect((await shell(FORCE)).stdout).toContain('"deny"');
  });
});

test('learn ranks errors, gaps and repeated work, each with its evidence', async () => {
  const { project, pan, hook, shell } = kiln();
  expect(await pan('learn')).toMatchObject({ patterns: [], report: null });
  const start = (prompt) =>
    hook('pre-tool', { tool_name: 'Agent', tool_input: { subagent_type: 'pan-planner', prompt } });
  for (const task of ['Plan phase 1', 'Plan phase 2', 'Plan phase 1']) await start(task);
  for (const file of ['state.md', 'state.md']) await shell(`echo done > .planning/${file}`);
  for (const stop_hook_active of [false, true])
    await hook('subagent-stop', { agent_type: 'pan-executor', stop_hook_active });

  const { patterns, report } = await pan('learn');
  expect(patterns).toMatchObject([
    {
      kind: 'error',
      count: 2,
      agents: ['pan-executor'],
      evidence: [{ source: `${TRACE}:4` }, { detail: expect.stringMatching(/^echo done/) }],
    },
    { kind: 'gap', count: 1, summary: expect.stringMatching(/^A stop was blocked/) },
    { kind: 'repeat', count: 1, agents: ['pan-planner'], evidence: [{ source: `${TRACE}:3`, detail: 'Plan phase 1' }] },
  ]);
  expect(project.read(TRACE).match(/"ended"/g)).toHaveLength(1);
  expect(project.read(report)).toContain(patterns[2].id);
  const brief = await pan('brief', 'pan-optimizer');
  expect(brief).toMatchObject({
    write: ['.planning/optimization/suggestions.md'],
    text: expect.stringMatching(/echo done/),
  });
});

test("learn finds repeated work in a host's own records", async () => {
  const { project, pan } = kiln();
  const tokens = { input: 1, output: 1, cache_read: 0, cache_write: 0 };
  const answer = {
    session: 's9',
    at: new Date().toISOString(),
    model: 'm',
    phase: '1',
    requests: 1,
    isFinal: true,
    tokens,
    usd: 2,
  };
  const ledger = CostLedger.of({ dir: project.path('.planning'), config: () => ({ raw: {} }) });
  await ledger.book(
    'gemini',
    ['pan-verifier', 'pan-verifier', 'pan-planner'].map((agent) => ({ ...answer, agent })),
  );
  expect((await pan('learn')).patterns).toMatchObject([{ kind: 'repeat', agents: ['pan-verifier'], usd: 2 }]);
});

describe('optimize', () => {
  test('applies once, logs the hashes, and reverts to the same bytes', async () => {
    const original = '\uFEFF## Entries\r\n- Mine';
    const { project, pan, brief, id } = await taught({ [MEMORY]: original });
    const { applied } = await pan('optimize', 'apply');
    expect(applied.changes).toMatchObject([
      {
        file: MEMORY,
        patterns: [id],
        before: expect.stringMatching(/^\w{64}$/),
        after: expect.stringMatching(/^\w{64}$/),
      },
    ]);
    expect(project.git('status', '--porcelain')).toBe(` M ${MEMORY}`);
    expect(await brief()).toContain('Mend, and never force.');
    expect((await pan('optimize', 'apply')).applied).toBeNull();

    await pan('optimize', 'revert');
    expect(project.read(MEMORY)).toBe(original);
    expect((await pan('optimize', 'list')).applied).toMatchObject([{ id: applied.id, reverted: true }]);
    expect((await pan('optimize', 'revert')).error.code).toBe('not_applied');
  });

  test("with no suggestion, names the host's command that writes them", async () => {
    expect((await kiln().pan('optimize', 'apply')).error.fix).toContain('`/pan:learn`');
  });

  test('a rule that is promoted too is briefed once', async () => {
    const { pan, brief, id } = await taught();
    await pan('optimize', 'apply');
    await pan('learn', 'promote', '--pattern', id);
    expect((await brief()).match(/never force/g)).toHaveLength(1);
  });

  test('refuses to revert a file that has changed since', async () => {
    const { project, pan } = await taught();
    await pan('optimize', 'apply');
    const applied = project.read(MEMORY);
    project.write({ [MEMORY]: `${applied}- Mine\n` });
    expect((await pan('optimize', 'revert')).error.code).toBe('changed_since');
    expect(project.read(MEMORY)).toContain('Mine');
    project.write({ [MEMORY]: applied });
    await pan('optimize', 'revert');
    expect(project.exists(MEMORY)).toBe(false);
  });

  test('applies nothing if one suggestion is unfit', async () => {
    const { project, pan, suggestion } = await taught();
    for (const [code, fault] of [
      ['no_evidence', { pattern: 'P-000000' }],
      ['unknown_agent', { agent: '../../src/kiln' }],
      ['citation_broken', { cites: ['gone.js'] }],
      ['bad_suggestion', { rule: '' }],
    ]) {
      project.write(suggesting(suggestion, { ...suggestion, ...fault }));
      expect((await pan('optimize', 'apply')).error.code).toBe(code);
    }
    expect(project.git('status', '--porcelain')).toBe('');
  });
});

describe('promotion', () => {
  test("goes into a user's own project, and into the briefs of its agent until it is taken back", async () => {
    const { project, pan, brief, id } = await taught();
    const promoted = await pan('learn', 'promote', '--pattern', id, '--scope', 'universal', '--topic', 'gates');
    expect(promoted).toMatchObject({ file: '.planning/learnings/universal/gates.md', ships: false });
    expect(await brief()).toContain('- Mend, and never force.');
    expect(await brief('pan-planner')).not.toContain('never force');
    const own = async () => (await pan('learn', 'list-promoted')).learnings.filter(({ shipped }) => !shipped);
    expect(await own()).toMatchObject([{ id, topic: 'gates', evidence: '1 on record in the project' }]);
    expect((await pan('learn', 'promote', '--pattern', id)).error.code).toBe('already_promoted');

    await pan('learn', 'unpromote', '--pattern', id);
    expect([await own(), project.git('status', '--porcelain')]).toEqual([[], '']);
    expect((await pan('learn', 'unpromote', '--pattern', id)).error.code).toBe('not_promoted');
  });

  test('keeps what the rule cites, for as long as that holds', async () => {
    const { project, pan, brief, id, suggestion } = await taught();
    project.write(suggesting({ ...suggestion, cites: ['src/kiln.js#fire', 'src'] }));
    expect((await pan('learn', 'promote', '--pattern', id, '--cites', 'gone.js')).error.code).toBe('citation_broken');
    await pan('learn', 'promote', '--pattern', id);
    expect(await brief()).toContain('- Mend, and never force. (src/kiln.js#fire, src)');
    project.replace('src/kiln.js', 'fire', 'heat');
    expect(await brief()).toContain('- Mend, and never force. (src)');
  });

  test('leaves the other rules of a topic as they are', async () => {
    const file = '.planning/learnings/internal/general.md';
    const typed =
      '# Ours\n\nBy hand.\n\n## P-abc: Wet\n**Rule:** Dry it\nfirst.\n**Applies to:** pan-planner, pan-executor\n';
    const { project, pan, brief, id } = await taught({ [file]: typed });
    await pan(
      'learn',
      'promote',
      '--pattern',
      id,
      '--rule',
      'One\n## P-abc: two\n**Rule:** three',
      '--agent',
      'pan-planner',
    );
    expect(await brief('pan-planner')).toContain('- Dry it first.\n- One ## P-abc: two **Rule:** three\n');
    await pan('learn', 'unpromote', '--pattern', id);
    expect(project.read(file)).toBe(typed);
  });

  test('needs evidence, a rule and a sound topic', async () => {
    const { project, pan, id, suggestion } = await taught();
    project.write(suggesting({ ...suggestion, pattern: 'P-000000' }));
    expect((await pan('learn')).unfounded).toHaveLength(1);
    for (const [code, ...flags] of [
      ['no_evidence', '--pattern', 'P-000000'],
      ['no_rule', '--pattern', id],
      ['bad_topic', '--pattern', id, '--rule', 'A', '--topic', '../state'],
      ['unknown_agent', '--pattern', id, '--rule', 'A', '--agent', 'nobody'],
    ])
      expect((await pan('learn', 'promote', ...flags)).error.code).toBe(code);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test.each([
    ['universal', 'packages/learning/assets/learnings/general.md', /--scope internal/],
    ['internal', 'packages/learning/internal/general.md', /^$/],
  ])("of %s scope in PAN's own source goes to %s", async (scope, file, advice) => {
    const { pan, brief, id } = await taught({ 'packages/learning/package.json': '{ "name": "@pan/learning" }' });
    const promoted = await pan('learn', 'promote', '--pattern', id, '--scope', scope, '--rule', 'Import @pan/store.');
    expect(promoted).toMatchObject({ file, ships: scope === 'universal' });
    expect(promoted.caution ?? '').toMatch(advice);
    expect(await brief()).toContain('Import @pan/store.');
  });
});
