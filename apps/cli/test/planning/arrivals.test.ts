import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { kiln, PLAN } from './project.ts';

// What people and prompts that come from pan-wizard or GSD type, on the files that those tools leave.
function arrive(files) {
  const project = kiln(files);
  return { project, run: async (...argv) => (await panJson(project.root, argv)).json };
}

test('state patch changes each named field and nothing else', async () => {
  const { project, run } = arrive({ '.planning/STATE.md': '**Current Plan:** 1\r\nStatus: Planning\r\nOwn: kept\r\n' });
  expect(await run('state', 'patch', '--Current Plan', '2', '--status=Paused: $&')).toMatchObject({
    updated: ['Current Plan', 'status'],
    failed: [],
  });
  expect(project.read('.planning/STATE.md')).toBe('**Current Plan:** 2\r\nStatus: Paused: $&\r\nOwn: kept\r\n');
});

test.each(['- the door sticks', '--no-verify is banned', '-5 degrees is too cold'])('%s is text', async (text) => {
  expect(await arrive().run('state', 'add-blocker', '--text', text)).toMatchObject({ blocker: text });
});

test('next-decimal names the number that insert then takes', async () => {
  const { run } = arrive({ '.planning/phases/01.9-old/.gitkeep': '', '.planning/phases/01.2.1-old/.gitkeep': '' });
  expect(await run('phase', 'next-decimal', '01')).toMatchObject({ next: '01.10', existing: ['01.2', '01.9'] });
  expect(await run('phase', 'insert', '1', 'Urgent')).toMatchObject({ padded: '01.10' });
});

test('the current plan is a number, and advances when a plan is built', async () => {
  const { project, run } = arrive({
    '.planning/STATE.md': 'Phase: 1 of 2 (Clay)\nPlan: 1 of 9 in current phase\n',
    '.planning/phases/01-clay/01-01-SUMMARY.md': '',
    '.planning/phases/01-clay/01-02-PLAN.md': PLAN,
  });
  expect(await run('state-snapshot')).toMatchObject({ current_plan: '1', total_plans_in_phase: 2 });
  expect(await run('state', 'advance-plan')).toMatchObject({ advanced: true, current_plan: 2 });
  project.write({ '.planning/phases/01-clay/01-02-SUMMARY.md': '' });
  expect(await run('state', 'advance-plan')).toMatchObject({ advanced: false, reason: 'last_plan' });
  expect(await run('verify', 'phase-completeness', '1')).toMatchObject({ complete: true, summary_count: 2 });
});

test('a to-do whose title is not YAML keeps its title and area', async () => {
  const { run } = arrive({ '.planning/todos/pending/door.md': '---\r\ntitle: Fix: the door\r\narea: "ui"\r\n---\r\n' });
  expect((await run('list-todos', 'ui')).todos).toMatchObject([{ title: 'Fix: the door', area: 'ui' }]);
});

test('one value never replaces a group of settings', async () => {
  const config = '{ "parallelization": { "enabled": true, "max_concurrent_agents": 3 }, "gates": { "confirm": true } }';
  const { project, run } = arrive({ '.planning/config.json': config });
  await run('config-set', 'parallelization', 'false');
  expect((await run('config-set', 'gates', 'false')).error.fix).toContain('gates.confirm');
  expect(project.read('.planning/config.json')).toBe(config.replace('true', 'false'));
  expect(await run('config-get', 'parallelization')).toBe(false);
});

test('no flag is saved into the settings, and one that another tool left there chains no steps', async () => {
  const config = '{ "workflow": { "_auto_chain_active": true } }';
  const { project, run } = arrive({ '.planning/config.json': config });
  expect(await run('next')).toEqual(await arrive().run('next'));
  expect(JSON.stringify([await run('init', 'plan-phase', '1'), await run('state')])).not.toMatch(/_auto_chain/);
  expect(await run('phase', 'remove', '2', '--force', '--planning-dir', '.planning')).toMatchObject({ removed: '2' });
  expect(await run('phase', 'complete', '1', '--force', '--reason', 'By hand')).toMatchObject({ ok: true });
  expect(project.read('.planning/config.json')).toBe(config);
  expect((await arrive().run('config-set', 'workflow._auto_chain_active', 'true')).error.code).toBe('unknown_setting');
});

test('a remembered next step lapses when a person approves', async () => {
  const { run } = arrive({
    '.planning/phases/01-clay/01-01-SUMMARY.md': '',
    '.planning/phases/01-clay/01-VERIFICATION.md': '---\nstatus: human_needed\n---\n',
  });
  // Nothing is remembered of files that have only just been written.
  await setTimeout(100);
  expect((await run('status')).next.action).toBe('approve');
  await run('phase', 'approve', '1');
  expect((await run('status')).next.action).toBe('complete');
});
