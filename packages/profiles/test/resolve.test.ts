import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENTS, PROFILES, parseTask, resolveModel } from '../src/index.ts';

const budget = { model_profile: 'budget' };
const routed = { ...budget, routing: { strategy: 'complexity' } };
const PINNED = '### Phase 2: Glazing\n<!-- model_tier: haiku -->\n';

test('the manual gives the tiers and the effort of all 23 agents', () => {
  const manual = readFileSync(new URL('../../../docs/models.md', import.meta.url), 'utf8');
  const documented = [...manual.matchAll(/^\| (`pan-.*?) \| (\w+) \| (\w+) \| (\w+) \|$/gm)].flatMap(
    ([, agents, ...cells]) => agents.match(/pan-[\w-]+/g).map((agent) => [agent, ['reasoning', ...cells]]),
  );
  const resolved = [...AGENTS.keys()].map((agent) => [
    agent,
    [
      ...PROFILES.map((model_profile) => resolveModel(agent, { config: { model_profile } }).tier),
      resolveModel(agent).effort,
    ],
  ]);
  expect(resolved).toHaveLength(23);
  expect(Object.fromEntries(resolved)).toEqual(Object.fromEntries(documented));
});

test.each([
  ['pan-executor', routed, { file_count: 2 }, 'fast'],
  ['pan-executor', routed, { file_count: 6, wave_count: 2, requirement_count: 3 }, 'mid'],
  ['pan-executor', routed, { file_count: 16, wave_count: 2, is_architectural: true }, 'reasoning'],
  ['pan-executor', routed, { attempt: 1 }, 'mid'],
  ['pan-executor', budget, { file_count: 2 }, 'mid'],
  ['pan-verifier', budget, { context_estimate: 700_000 }, 'fast'],
  ['pan-verifier', budget, { context_estimate: 700_001 }, 'reasoning'],
  ['pan-verifier', budget, { needs_thinking: true }, 'mid'],
  ['pan-executor', budget, { cache_warm: true, context_estimate: 49_999 }, 'fast'],
  ['pan-executor', budget, { cache_warm: true, context_estimate: 50_000 }, 'mid'],
  ['pan-executor', budget, { cache_warm: true, context_estimate: 9, needs_thinking: true }, 'mid'],
  ['pan-verifier', budget, { attempt: 2 }, 'mid'],
  ['pan-verifier', budget, { attempt: 9 }, 'reasoning'],
  ['pan-verifier', budget, { attempt: 0 }, 'fast'],
  ['pan-mine', budget, { attempt: 3 }, 'mid'],
])('%s under %j, for the task %j, gets %s', (agent, config, task, tier) => {
  expect(resolveModel(agent, { config, task }).tier).toBe(tier);
});

test('an override beats the phase, which beats the profile, and neither is adjusted', () => {
  const request = { phaseSection: PINNED, task: { attempt: 3, context_estimate: 900_000 } };
  const overridden = (value) =>
    resolveModel('pan-planner', { ...request, config: { model_overrides: { 'pan-planner': value } } });
  expect(resolveModel('pan-planner', request)).toMatchObject({ tier: 'fast', model: 'haiku' });
  expect(overridden('Sonnet')).toMatchObject({ tier: 'mid', model: 'sonnet' });
  expect(overridden('opus')).toMatchObject({ tier: 'reasoning', model: 'inherit' });
  expect(overridden('acme/Large-2')).toMatchObject({ tier: 'custom', model: 'acme/Large-2' });
});

test("the config's provider and models beat the host's", () => {
  const model = (routing) => resolveModel('pan-verifier', { provider: 'other', config: { ...budget, routing } }).model;
  expect([{ provider: 'auto' }, { provider: 'openai' }, { models: { fast: 'acme/small' } }].map(model)).toEqual([
    'inherit',
    'gpt-6-luna',
    'acme/small',
  ]);
});

test('budget lowers effort by a level, down to low, unless it is overridden', () => {
  const config = { ...budget, effort_overrides: { 'pan-executor': 'xhigh' } };
  const efforts = ['pan-planner', 'pan-document_code', 'pan-executor'].map(
    (agent) => resolveModel(agent, { config }).effort,
  );
  expect(efforts).toEqual(['high', 'low', 'xhigh']);
});

test('values that PAN does not know give the default and a warning', () => {
  const request = { config: { model_profile: 'adaptive', routing: null }, phaseSection: '<!-- model_tier: big -->' };
  expect(resolveModel('pan-planner', request)).toMatchObject({
    tier: 'reasoning',
    profile: 'balanced',
    warnings: [expect.stringContaining('"adaptive"'), expect.stringContaining('"big"')],
  });
});

test('metadata is read in either case, and refused with its fault', () => {
  expect(parseTask('{"fileCount":3,"phaseNum":2,"cache_warm":true}')).toEqual({
    file_count: 3,
    phase: '2',
    cache_warm: true,
  });
  expect(() => parseTask('{attempt:2}')).toThrow('not valid JSON');
  expect(() => parseTask('[]')).toThrow('not a JSON object');
  expect(() => parseTask('{"attempt":"two"}')).toThrow('not as a count');
  expect(() => parseTask('{"atempt":2}')).toThrow('"atempt"');
});
