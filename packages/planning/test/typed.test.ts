import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { diagnose, Planning } from '../src/index.ts';

const planningOf = (files) =>
  Planning.open(createFolder({ '.planning/roadmap.md': '### Phase 1: A\n', ...files }).root);
const configured = (config) => planningOf({ '.planning/config.json': JSON.stringify(config) });

test('a requirement is defined however its id was typed, and a note beneath it is none', () => {
  const text =
    '- [ ] **glz-01**: In utf-8\n  - **utf-8**: a note\n- [ ] GLZ\u201102: B\n- Réd-03: C\n- [ ] node-20 works\n';
  const { items } = planningOf({ '.planning/requirements.md': text }).requirements();
  expect(items.map(({ id, text }) => `${id} ${text}`)).toEqual(['GLZ-01 In utf-8', 'GLZ-02 B', 'RÉD-03 C']);
});

test.each([{ workflow: { Mutation_Gate: 'gate' } }, { Workflow: { mutationGate: 'gate' } }])(
  '%j is a setting',
  (config) => {
    expect(configured(config).config().workflow.mutation_gate).toBe('gate');
  },
);

test("a misspelt setting is named, and another tool's is not", () => {
  const problems = diagnose(
    configured({ workflow: { test_comand: 'x', plan_checker: true, ui_phase: true }, mode: 'yolo' }),
  );
  expect(problems.filter(({ code }) => code === 'setting_misspelt')).toMatchObject([
    {
      message: '"workflow.test_comand" is not a setting, and has no effect.',
      fix: 'Did you mean workflow.test_command?',
    },
  ]);
});
