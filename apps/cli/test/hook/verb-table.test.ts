import { loadPrompts } from '@pan/prompts';
import { expect, test } from 'vitest';
import { denialFor } from '../../src/hook/person-only.ts';
import { verbs } from '../../src/verbs/index.ts';

// The hook cannot afford to load the verb table, so these hold the two together.

const flags = verbs.flatMap(({ name, flags = {} }) =>
  Object.entries(flags).map(([flag, { personOnly }]) => [`pan ${name} --${flag}`, personOnly === true, name]),
);

test("the hook denies a verb's flag if and only if the table keeps it for people", () => {
  const open = flags.filter(([, , name]) => !denialFor(`pan ${name}`));
  expect(open.some(([, personOnly]) => personOnly)).toBe(true);
  expect(open.map(([call, , name]) => [call, denialFor(call) !== undefined, name])).toEqual(open);
});

test('every call in a prompt is in the table, and the hook lets it through', () => {
  const { agents, commands } = loadPrompts();
  const calls = [...agents, ...commands].flatMap(({ body }) => body.match(/(?<=`)pan [^`]+/g) ?? []);
  expect(calls).toContain('pan next');
  for (const call of calls) {
    const verb = verbs.find(({ name }) => `${call} `.startsWith(`pan ${name} `));
    expect(verb, call).toBeDefined();
    for (const flag of call.match(/(?<=--)[\w-]+/g) ?? []) expect(verb.flags, call).toHaveProperty(flag);
    expect(denialFor(call)).toBeUndefined();
  }
});
