import { scripted } from '@pan/model-double';
import { expect, test } from 'vitest';
import { reflectOn } from '../../src/evolve/reflect.ts';

test('a scripted reflection on Claude Code gets the failures, has no tool that writes, and gives a section', async () => {
  let tools;
  const answer = (conversation) => {
    ({ tools } = conversation);
    return { say: 'It lacks a rule.\n<rewrite>Refuse\nstubs.</rewrite>' };
  };
  const source = scripted([{ when: ['<section>\nBe kind.', 'It passed a stub.'], steps: [answer] }]);
  const model = { kind: 'scripted', open: async () => ({ source }) };
  const lesson = { prompt: 'You judge.\n\nBe kind.', section: 'Be kind.', failures: ['It passed a stub.'] };
  expect(await reflectOn('claude')(lesson, { model })).toBe('Refuse\nstubs.');
  expect(tools.filter((name) => ['Bash', 'Write', 'Edit'].includes(name))).toEqual([]);
});
