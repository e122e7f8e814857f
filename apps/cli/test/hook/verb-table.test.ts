import { loadPrompts } from '@pan/prompts';
import { callsIn } from '@pan/prompts/lint';
import { expect, test } from 'vitest';
import { verbs } from '../../src/verbs/index.ts';
import { pottery, verdict } from './project.ts';

// The hook cannot afford to load the verb table, so these hold the two together.

test('the hook denies a verb or a flag if and only if the table keeps it for people', async () => {
  const project = pottery();
  const calls = verbs.flatMap(({ name, personOnly, flags = {} }) => [
    [`pan ${name}`, personOnly === true],
    ...Object.entries(flags).map(([flag, of]) => [`pan ${name} --${flag}`, (personOnly ?? of.personOnly) === true]),
  ]);
  expect(calls).toContainEqual(['pan check --accept', true]);
  for (const [call, isForPeople] of calls) expect((await verdict(project, call)) !== 'allowed', call).toBe(isForPeople);
});

test('the hook lets each agent make the calls in its prompt', async () => {
  const project = pottery();
  const calls = loadPrompts().agents.flatMap(({ name, body }) => callsIn(body).map((call) => [call, name]));
  expect(calls.map(([, agent]) => agent)).toContain('pan-executor');
  for (const [call, agent] of calls) {
    expect(await verdict(project, call.replace(/<([^>]+)>/g, 'x'), agent), call).toBe('allowed');
  }
});
