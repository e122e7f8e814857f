import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { configSchema, configValue, defaultConfig, parseConfig, setConfig } from '../src/index.ts';
import { tree } from './tree.ts';

const parse = (value) => parseConfig(JSON.stringify(value, null, 2), 'config.json');

test('the published schema is the one in use, and is a valid schema', () => {
  expect(JSON.parse(readFileSync(new URL('../config.schema.json', import.meta.url), 'utf8'))).toEqual(configSchema);
  expect(new Ajv().validateSchema(configSchema)).toBe(true);
});

test('fills in defaults', () => {
  expect(parseConfig('\uFEFF{}', 'config.json')).toEqual(defaultConfig());
  expect(defaultConfig().workflow).toMatchObject({ verifier: true, test_timeout: 600, no_tests: false });
});

test("reads both tools' spellings, and keeps what it does not know", () => {
  const config = parse({
    verifier: false,
    model_profile: 'smart',
    planning: { commit_docs: false },
    parallelization: { enabled: false },
    workflow: { verifier: true, test_gate_timeout: 30, test_command: null },
    granularity: 'fine',
  });
  expect(config).toMatchObject({
    commit_docs: false,
    parallelization: false,
    workflow: { verifier: false, test_timeout: 30 },
  });
  expect(['granularity', 'plan_checker', 'constructor'].map((key) => configValue(config, key))).toEqual([
    'fine',
    true,
    undefined,
  ]);
});

test.each([
  [{ a: 1, workflow: { no_tests: 'yes' } }, /workflow.no_tests must be boolean, but it is "yes"/, 4],
  [{ git: { branching_strategy: 'tree' } }, /git.branching_strategy must be one of none/, 3],
  [{ workflow: false }, /workflow must be object/, 2],
  [[], /JSON object/, 1],
])('refuses %j', (value, message, line) => {
  expect(() => parse(value)).toThrow(
    expect.objectContaining({ code: 'invalid_config', message: expect.stringMatching(message), line }),
  );
});

test('setting a key changes it where the file keeps it, and no other byte', async () => {
  const before = '\uFEFF{\r\n\t"verifier" :true,\r\n\t"mine": [1,2.0]\r\n}';
  const { planning, read } = tree({ 'config.json': before });
  await setConfig(planning, 'workflow.verifier', 'false');
  expect(read('config.json')).toBe(before.replace('true', 'false'));
  await setConfig(planning, 'workflow.test_command', 'true');
  expect(planning.config().workflow.test_command).toBe('true');
  expect(read('config.json')).toContain(
    '\t"mine": [1,2.0],\r\n\t"workflow": {\r\n\t\t"test_command": "true"\r\n\t}\r\n}',
  );
});

test('creates the file', async () => {
  const { planning, read } = tree({ 'roadmap.md': '' });
  await setConfig(planning, 'model_overrides.pan-planner', 'large');
  expect(read('config.json')).toBe('{\n  "model_overrides": {\n    "pan-planner": "large"\n  }\n}\n');
});

test.each([
  ['workflow.verifer', 'false', /Did you mean workflow.verifier/],
  ['no_tests', 'true', /Did you mean workflow.no_tests/],
  ['model_profile', 'qualty', /Did you mean quality/],
  ['workflow.test_timeout', 'soon', /config-set/],
  ['__proto__.x', '1', /The settings are/],
])('refuses to set %s to %s', async (key, value, fix) => {
  const { planning, read } = tree({ 'config.json': '{}' });
  await expect(setConfig(planning, key, value)).rejects.toThrow(
    expect.objectContaining({ fix: expect.stringMatching(fix) }),
  );
  expect(read('config.json')).toBe('{}');
});

test('a file that does not parse is not taken for an empty one', async () => {
  const { planning, read } = tree({ 'config.json': '{"a": 1,}' });
  await expect(setConfig(planning, 'commit_docs', 'false')).rejects.toThrow(/not valid JSON/);
  expect(read('config.json')).toBe('{"a": 1,}');
});

test.each([
  ['{\n  // mine\n}', /line 2: invalid comment token/],
  ['{\n"depth": "quick",\n}', /line 3: property name expected/],
  [`{"other": ${'['.repeat(65)}${']'.repeat(65)}}`, /nested more than 64 deep/],
])('%j is refused with its cause', (text, cause) => {
  expect(() => parseConfig(text, 'config.json')).toThrow(cause);
});
