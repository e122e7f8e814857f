import { agentNames } from '@pan/prompts';
import { describe, expect, test } from 'vitest';
import { expectTwins, pottery, verdict, write } from '../hook/project.ts';
import { pan, panJson } from '../pan.ts';

const spawn = async ({ root }, agent = 'pan-reviewer', phase = '1', ...more) =>
  (await panJson(root, ['conductor', 'spawn', agent, '--phase', phase, ...more])).json;
const refusal = async (...args) => (await spawn(...args)).reasons[0]?.code;
const start = (subagent_type, prompt = 'Review phase 1') => ['Agent', { subagent_type, prompt }];
const conducting = (project, call = start('pan-reviewer')) => verdict(project, call, 'pan-conductor');
const used = async ({ root }) => (await panJson(root, ['conductor', 'status'])).json.phases[0].spawns.used;

describe("the conductor's caps", { timeout: 120_000 }, () => {
  test('grant 12 spawns a phase, however many ask at once, until a person resets them', async () => {
    const project = pottery();
    const grants = await Promise.all(Array.from({ length: 14 }, () => spawn(project)));
    expect(grants.flatMap(({ reasons }) => reasons.map(({ code }) => code))).toEqual(['spawn_cap', 'spawn_cap']);
    expect(await refusal(project, 'pan-reviewer', '01')).toBe('spawn_cap');
    expect(await refusal(project, 'pan-planner', '2')).toBeUndefined();
    expect(project.git('status', '--porcelain')).toBe('');
    await pan(project.root, ['conductor', 'reset']);
    expect((await spawn(project)).spawns).toEqual({ used: 1, cap: 12 });
  });

  test('refuse a spawn that takes more points than are left, and let a smaller one by', async () => {
    const project = pottery({ '.planning/config.json': '{ "budget": { "default_points": 7 } }' });
    expect((await spawn(project, 'planner')).points).toEqual({ used: 4, cap: 7 });
    expect(await refusal(project, 'pan-planner')).toBe('points_cap');
    expect(await refusal(project, 'pan-verifier')).toBeUndefined();
  });

  test("size an executor's points by its plan, out of 50", async () => {
    const tasks = '<task type="auto"><name>Turn</name></task>\n'.repeat(5);
    const project = pottery({
      '.planning/phases/01-clay/01-02-PLAN.md': `---\nwave: 1\n---\n<tasks>\n${tasks}</tasks>`,
    });
    expect((await spawn(project, 'pan-executor', '1', '--plan', '2')).points).toEqual({ used: 10, cap: 50 });
  });

  test('hold in the hook, which counts a granted spawn once and one that was never asked for too', async () => {
    const project = pottery();
    await spawn(project);
    expect([await conducting(project), await used(project)]).toEqual(['allowed', 1]);
    for (let count = 2; count <= 12; count++) expect(await conducting(project)).toBe('allowed');
    expect(await conducting(project)).toMatch(/All 12 spawns for phase 1/);
    expect(await verdict(project, start('pan-reviewer'))).toBe('allowed');
  });

  test('keep delegation two levels deep', async () => {
    const project = pottery();
    expect(await verdict(project, start('pan-debugger'), 'pan-executor')).toMatch(/two levels deep/);
    for (const agent of ['pan-conductor', 'general-purpose', undefined])
      expect(await conducting(project, start(agent))).toMatch(/is in no squad/);
  });

  test('stop at the abort file, even a spawn that was granted, and no agent lifts that', async () => {
    const project = pottery();
    await spawn(project);
    project.write({ '.planning/orchestration/abort': '' });
    expect(await refusal(project)).toBe('aborted');
    expect(await conducting(project)).toMatch(/has been stopped/);
    expect((await pan(project.root, ['brief', 'pan-conductor'])).stdout).toContain('Start no agent');
    expect(await conducting(project, 'rm .planning/orchestration/abort')).toMatch(/Only a person/);
    expect(await conducting(project, write('.planning/orchestration/trace.json', '{}'))).toMatch(/PAN counts/);
    await pan(project.root, ['conductor', 'reset']);
    expect(await refusal(project)).toBeUndefined();
    await pan(project.root, ['conductor', 'abort']);
    expect(await refusal(project)).toBe('aborted');
  });

  test('allow nothing that cannot be counted', async () => {
    expect(await conducting(pottery({ '.planning/orchestration/trace.json': '{' }))).toMatch(/cannot be counted/);
  });

  test('show who has returned', async () => {
    const project = pottery();
    await spawn(project);
    await pan(project.root, ['conductor', 'done', '1', 'needs', 'fixes']);
    expect((await pan(project.root, ['conductor', 'status'])).stdout).toMatch(
      /1 of 12 spawns.*pan-reviewer +needs fixes/s,
    );
    const { json } = await panJson(project.root, ['bus', 'drain', 'orchestrator']);
    expect(json.entries.map(({ payload }) => payload.event)).toEqual(['granted', 'finished']);
  });
});

test('the release agent and the conductor are sent to the verbs for what a person confirms', async () => {
  const project = pottery();
  const advice = /Ask a person/;
  const shared = [
    ['git push origin main', 'git log origin/main'],
    ['cd . && git -C . tag -a v1 -m v1', 'git tag --list'],
    ['gh pr merge 3', 'pan merge request'],
    [`GIT_TRACE=1 sh -c 'git push'`, `echo 'Next; git push'`],
  ];
  const own = [
    ['git merge feature', 'git merge-base main feature'],
    ['git revert HEAD', 'git log --grep "git revert"'],
  ];
  await expectTwins(project, [...shared, ...own], { agent: 'pan-release', advice });
  await expectTwins(project, [...shared, ['git push', 'git merge --no-ff army/a']], { agent: 'pan-conductor', advice });
});

test('a squad is shown by its name', async () => {
  const { root } = pottery();
  const { json } = await panJson(root, ['squad', 'list']);
  expect(json.squads.map(({ name }) => name)).toEqual(['architecture', 'build', 'quality', 'release']);
  expect((await panJson(root, ['squad', 'show', 'Build'])).json.agents).toEqual(['pan-executor']);
  expect((await pan(root, ['squad', 'show', 'navy'])).stderr).toContain('architecture, build, quality, release');
  expect(agentNames()).toEqual(expect.arrayContaining(json.squads.flatMap(({ agents }) => agents)));
});

describe('the bus', { timeout: 120_000 }, () => {
  const payloads = async (root, ...more) =>
    (await panJson(root, ['bus', 'drain', 'news', ...more])).json.entries.map(({ payload }) => payload);

  test('hands each message to one taker, while others write', async () => {
    const { root } = pottery();
    const sent = Array.from({ length: 20 }, (_, n) => `message ${n}`);
    const taken = await Promise.all(
      sent.flatMap((message) => [pan(root, ['bus', 'publish', 'news', message]).then(() => []), payloads(root)]),
    );
    expect([...taken.flat(), ...(await payloads(root))].sort()).toEqual(sent.sort());
  });

  test("keeps text as text, and shows every channel in the conductor's brief", async () => {
    const { root } = pottery();
    for (const message of ['{"kiln":1}', '1.10', '[draft] glaze'])
      await pan(root, ['bus', 'publish', 'news', message, '--source', 'pan-executor']);
    expect(await payloads(root, '--mode', 'peek')).toEqual([{ kiln: 1 }, '1.10', '[draft] glaze']);
    expect((await panJson(root, ['bus', 'list'])).json.channels).toEqual([{ channel: 'news', messages: 3 }]);
    const { stdout } = await pan(root, ['brief', 'pan-conductor', '--phase', '1']);
    expect(stdout).toContain('pan-executor: [draft] glaze');
  });

  test('refuses a channel that is a path, and a message that is too long', async () => {
    const { root } = pottery();
    expect((await panJson(root, ['bus', 'publish', '../state', 'x'])).json.error.code).toBe('usage');
    expect((await panJson(root, ['bus', 'publish', 'news', 'x'.repeat(70_000)])).json.error.code).toBe('too_large');
  });
});
