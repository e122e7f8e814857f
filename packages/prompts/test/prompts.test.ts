import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AGENT_NAMES, COMMAND_NAMES, expand, loadPrompts } from '../src/index.ts';

const { agents, commands } = loadPrompts();
const vocabulary = { pan: 'node "$&/pan.cjs"', arguments: '$ARGUMENTS', command: (name) => `/pan:${name}` };

test.each([
  ['agents', AGENT_NAMES],
  ['commands', COMMAND_NAMES],
])('every file in %s is listed', (folder, names) => {
  const files = readdirSync(new URL(`../assets/prompts/${folder}`, import.meta.url));
  expect(files.sort()).toEqual(names.map((name) => `${name}.md`).sort());
});

test.each([...agents, ...commands])('$name is short, calm and host-neutral', ({ description, body }) => {
  expect(description).toMatch(/\w/);
  expect(body.length).toBeLessThan(5_000);
  expect(body).not.toMatch(/\b(MUST|NEVER|ALWAYS|CRITICAL|IMPORTANT|NOT)\b/);
  expect(body).not.toMatch(/claude|codex|gemini|copilot|opencode|\/pan:|\$ARGUMENTS/i);
  expect(expand(body, vocabulary)).not.toContain('{{');
});

test.each(agents)('$name starts from its brief and ends in a check', ({ name, body, capabilities }) => {
  expect(capabilities).toContain('shell');
  expect(body).toContain(`\`pan brief ${name} --phase N`);
  expect(body.split('\n## ').at(-1)).toMatch(/^Check\n.*`pan /s);
});

test.each(commands)('$name takes arguments and names only agents and commands that exist', ({ body }) => {
  expect(body).toContain('{{arguments}}');
  expect(body).toContain('--unattended');
  for (const [agent] of body.matchAll(/pan-[a-z]+/g)) expect(AGENT_NAMES).toContain(agent);
  for (const [, command] of body.matchAll(/\{\{command (.*?)\}\}/g)) expect(COMMAND_NAMES).toContain(command);
});

test("expanding uses the host's words as they are, and says how to run pan", () => {
  expect(expand('Given {{arguments}}, run {{command exec-phase}}.', vocabulary)).toMatch(
    /run `node "\$&\/pan.cjs"` in its place\.\n\nGiven \$ARGUMENTS, run \/pan:exec-phase\.$/,
  );
});

test.each([
  ['pan-planner', 'must_haves.truths.0.test'],
  ['pan-executor', 'key-files.created.0'],
  ['pan-verifier', 'gaps.0.reason'],
])('the frontmatter of the example in %s is YAML with %s', (name, field) => {
  const { body } = agents.find((agent) => agent.name === name);
  const [, frontmatter] = /```markdown\n---\n(.*?)\n---/s.exec(body);
  expect(parse(frontmatter)).toHaveProperty(field);
});
