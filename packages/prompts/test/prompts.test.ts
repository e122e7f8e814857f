import { expect, test } from 'vitest';
import { expand, loadPrompts } from '../src/index.ts';

const { agents, commands } = loadPrompts();
const vocabulary = {
  pan: 'node "$&/pan.cjs"',
  arguments: '$ARGUMENTS',
  delegation: 'Use the task tool.',
  command: (name) => `/pan:${name}`,
};

test.each([...agents, ...commands])('$name has no placeholder left once it is expanded', ({ body }) => {
  expect(expand(body, vocabulary)).not.toContain('{{');
});

test("expanding uses the host's words as they are, and says how to run pan", () => {
  expect(expand('Given {{arguments}}, run {{command exec-phase}}.', vocabulary)).toMatch(
    /run `node "\$&\/pan.cjs"` in its place\.\n\nGiven \$ARGUMENTS, run \/pan:exec-phase\.$/,
  );
});

test('only a prompt that starts an agent, or asks, is told how', () => {
  expect(expand('Start {{agent pan-planner}}.', vocabulary)).toMatch(/Use the task tool\..*\n\nStart `pan-planner`\.$/);
  expect(expand('```ask\n- Go on? [yes | no]\n```', vocabulary)).toContain('tool for questions');
  expect(expand('Report.', vocabulary)).not.toMatch(/task tool|questions/);
});

test('help lists every command, with its arguments and what it is for', () => {
  const help = expand(commands.find(({ name }) => name === 'help').body, vocabulary);
  for (const { name, usage, description } of commands)
    expect(help).toContain(`\`${[`/pan:${name}`, usage].join(' ').trim()}\`: ${description}`);
});
