import { loadPrompts } from '@pan/prompts';
import { lintPrompts } from '@pan/prompts/lint';
import { expect, test } from 'vitest';
import { faultInCall } from './calls.ts';

test('the prompts fit the verbs, each other and the hosts', () => {
  const faults = lintPrompts({ ...loadPrompts(), faultInCall });
  expect(faults.map(({ prompt, message }) => `${prompt}: ${message}`)).toEqual([]);
});

const agent = (body, more) => ({ name: 'pan-potter', description: 'Pots', capabilities: ['shell'], body, ...more });
const command = (body, more) => ({ name: 'fire', description: 'Fires', group: 'loop', body, ...more });
const ask = (...lines) => ['```ask', ...lines, '```'].join('\n');

function rulesBrokenBy(prompt) {
  const { agents, commands } = loadPrompts();
  (prompt.capabilities ? agents : commands).push(prompt);
  return lintPrompts({ agents, commands, faultInCall }).flatMap(({ prompt: name, rule }) =>
    name === prompt.name ? rule : [],
  );
}

test.each([
  ['calls', command('Run `pan phase bake N`.')],
  ['calls', command('Run `pan phase gate N\n--quickly`.')],
  ['calls', command('Run `pan brief pan-planner --phase`.')],
  ['calls', command('Run `pan check --format text|pdf`.')],
  ['calls', command('```sh\npan phase gate 1 2\n```')],
  ['commands', command('Then {{command bake}}.')],
  ['commands', command('Then `{{command plan-phase}} N --quickly`.')],
  ['usage', command('Take {{arguments}}.', { usage: '[--hot]' })],
  ['usage', command('Fire it.', { usage: '<kiln>' })],
  ['frontmatter', command('Fire it.', { group: 'kilns' })],
  ['frontmatter', agent('Pot.', { model: 'opus' })],
  ['frontmatter', agent('Pot.', { capabilities: ['telepathy'] })],
  ['granted', agent('Run `pan next`.', { capabilities: [] })],
  ['granted', agent('Write the report.')],
  ['granted', agent('Then search the web.')],
  ['granted', agent('Start {{agent pan-planner}}.')],
  ['noSource', command('```js\nexport const heat = 900;\n```')],
  ['noSource', command('See @lib/kiln.cjs for how.')],
  ['spawns', command('Start the `pan-planner` agent.')],
  ['spawns', command('Spawn a subagent that reads its role from a file.')],
  ['spawns', command('Use the general-purpose type.')],
  ['spawns', command('Start {{agent pan-baker}}.')],
  ['questions', command(ask(...Array(5).fill('- Hot? [yes | no]')))],
  ['questions', command(ask('- Cone? [1 | 2 | 3 | 4 | 5]'))],
  ['questions', agent(ask('- Hot? [yes | no]'))],
  ['hostNeutral', command('Use AskUserQuestion.')],
  ['calm', command('NEVER open the kiln.')],
])('the rule %s catches a seeded fault (%#)', (rule, prompt) => expect(rulesBrokenBy(prompt)).toEqual([rule]));

test('a sound prompt passes', () => {
  const body = [
    'Given {{arguments}}, with `--hot`, start {{agent pan-planner}}. Then start the agent again.',
    'Run `pan check [--base REV] --format text|sarif`, `pan todo add "<what to do>" --area <area>` and `pan brief`.',
    ask('- Hot? [yes | no]'),
  ].join('\n\n');
  expect(rulesBrokenBy(command(body, { usage: '[--hot]' }))).toEqual([]);
});
