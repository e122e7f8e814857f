import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { panJson } from './pan.ts';
import { kiln } from './planning/project.ts';

const BUDGET = { '.planning/config.json': '{"model_profile":"budget"}' };

test('resolve-model answers outside a project', async () => {
  expect(await panJson((await createFolder({})).root, ['resolve-model', 'pan-plan-checker'])).toEqual({
    exitCode: 0,
    json: { tier: 'mid', model: 'sonnet', effort: 'xhigh', profile: 'balanced', strategy: 'static' },
  });
});

test("resolve-model reads the config, the phase's tier and the project's host", async () => {
  const { root } = await kiln({
    ...BUDGET,
    '.codex/config.toml': '',
    '.planning/ROADMAP.md': '### Phase 1: Clay\n\n### Phase 2: Glazing\n<!-- model_tier: reasoning -->\n',
  });
  const model = async (...args) => (await panJson(root, ['resolve-model', 'pan-verifier', ...args])).json.model;
  expect(await model('--phase', '1')).toBe('gpt-6-luna');
  expect(await model('--phase', '2')).toBe('inherit');
  expect(await model('--host', 'claude', '--metadata', '{"attempt":2}')).toBe('sonnet');
  expect((await panJson(root, ['resolve-model', 'pan-verifier', '--metadata', '{'])).exitCode).toBe(2);
});

test("init names the models of its step's agents", async () => {
  expect((await panJson((await kiln(BUDGET)).root, ['init', 'plan-phase', '1'])).json).toMatchObject({
    researcher_model: 'haiku',
    planner_model: 'sonnet',
    checker_model: 'haiku',
  });
});
