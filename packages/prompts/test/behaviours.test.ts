import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { agentNames, commandNames, loadPrompts } from '../src/index.ts';

// Each file in behaviours/ lists what one agent is relied on for, and where that is kept:
// `rule` quotes its prompt (or the prompt named by `in`), and `code` is `path#exportedName`.
// The first clause of a `behaviour` is its rule's id, which scenarios name under `covers`.

const { agents, commands } = loadPrompts();
const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const bodyOf = (name) => [...agents, ...commands].find((prompt) => prompt.name === name)?.body ?? '';
const at = (path) => new URL(path, import.meta.url);

function exportsName(reference) {
  const [path, name] = reference.split('#');
  const file = at(`../../../${path}`);
  return existsSync(file) && new RegExp(`^export (?:async )?\\w+\\*? ${name}\\b`, 'm').test(readFileSync(file, 'utf8'));
}

function faultsIn(agent, { rule, code, in: prompt = agent }) {
  return [
    !rule && !code && 'names neither a rule nor code',
    rule && !oneLine(bodyOf(prompt)).includes(oneLine(rule)) && `${prompt} does not say "${rule}"`,
    code && !exportsName(code) && `${code} is not there`,
  ].filter(Boolean);
}

const tables = readdirSync(at('behaviours')).map((file) => [
  file.replace('.yaml', ''),
  parse(readFileSync(at(`behaviours/${file}`), 'utf8')) ?? [],
]);

test('every agent has behaviours, and every table an agent or a command', () => {
  const owners = tables.flatMap(([name, rows]) => (rows.length > 0 && !commandNames().includes(name) ? [name] : []));
  expect(owners.sort()).toEqual(agentNames());
});

describe.each(tables)('%s', (agent, rows) => {
  test.each(rows)('$behaviour', (row) => expect(faultsIn(agent, row)).toEqual([]));
});

test.each([
  {},
  { rule: 'Guess the answer.' },
  { rule: 'pan', in: 'no-such-command' },
  { code: 'packages/prompts/src/load.ts#loadPrompt' },
  { code: 'packages/prompts/src/gone.ts#loadPrompts' },
])('the row %j carries nothing', (row) => expect(faultsIn('pan-planner', row)).toHaveLength(1));
