import { loadPrompts } from '@pan/prompts';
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

test('every call in a prompt is in the table, and the hook lets its agent make it', async () => {
  const project = pottery();
  const { agents, commands } = loadPrompts();
  const calls = [...agents, ...commands].flatMap(({ name, body }) =>
    (body.match(/(?<=`)pan [^`]+/g) ?? []).map((call) => [call, name]),
  );
  expect(calls).toContainEqual(['pan phase gate N', 'pan-executor']);
  for (const [call, agent] of calls) {
    const verb = verbs.find(({ name }) => `${call} `.startsWith(`pan ${name} `));
    expect(verb, call).toBeDefined();
    for (const flag of call.match(/(?<=--)[\w-]+/g) ?? []) expect(verb.flags, call).toHaveProperty(flag);
    expect(await verdict(project, call.replace(/<(\w+)>/g, '$1'), agent), call).toBe('allowed');
  }
});
