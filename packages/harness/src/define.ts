import { PanError } from '@pan/store';
import { rigNamed } from './rigs/index.ts';
import { type Control, NO_OP, type Scenario, type Setup } from './scenario.ts';

/** What a field has to be, if it is given. */
type Rule = [wanted: string, holds: (value: unknown) => boolean];

const ID = /^\w[\w.-]{0,99}$/;
/** Node's timers fire at once past 2³¹ ms. */
const LONGEST_MS = 24 * 24 * 3_600_000;

const typed = (type: string, wanted: string): Rule => [wanted, (value) => typeof value === type && value !== null];
const listOf = (wanted: string, holds: Rule[1]): Rule => [
  `a list of ${wanted}`,
  (value) => Array.isArray(value) && value.every(holds),
];
const between = (low: number, high: number, wanted: string): Rule => [
  wanted,
  (value) => typeof value === 'number' && value > low && value < high,
];
const FLAG = typed('boolean', 'true or false');
const FUNCTION = typed('function', 'a function');
const OBJECT = typed('object', 'an object');
const TEXTS = listOf('texts', (item) => typeof item === 'string');
const NAME: Rule = ['up to 100 letters, digits, dots and dashes', (id) => typeof id === 'string' && ID.test(id)];

const SETUP: Record<keyof Setup, Rule> = {
  seed: ['files by their paths, or a folder', (seed) => typeof seed === 'string' || OBJECT[1](seed)],
  product: ['from packed(), or { fetch }', (product) => FUNCTION[1](Object(product).fetch)],
  patch: FUNCTION,
  before: FUNCTION,
  script: ['a list of scenes, or a function', (script) => Array.isArray(script) || FUNCTION[1](script)],
  steps: listOf('functions, such as exec() and session() give', FUNCTION[1]),
  also: TEXTS,
  trusted: FLAG,
  retries: between(-1, 100, 'a number below 100'),
  programs: TEXTS,
  env: OBJECT,
  ignore: listOf('regular expressions', (item) => item instanceof RegExp),
  usage: FUNCTION,
  faults: OBJECT,
};

const CONTROL: Record<keyof Control, Rule> = {
  ...SETUP,
  id: NAME,
  breaks: typed('string', 'a text'),
};

const SCENARIO: Record<keyof Scenario, Rule> = {
  ...SETUP,
  id: NAME,
  hosts: TEXTS,
  checks: listOf('checks, such as file() and wire() give', (check) => FUNCTION[1](Object(check).test)),
  controls: listOf('sabotages', OBJECT[1]),
  covers: TEXTS,
  paid: FLAG,
  target: between(0, 1, 'a rate above 0 and below 1'),
  timeoutMs: between(0, LONGEST_MS, 'a time of up to 24 days'),
  corpus: OBJECT,
  bare: OBJECT,
};

/** Refuses a scenario that could not be seen to fail, and a misspelt field, which would be passed over. */
export function defineScenario(scenario: Scenario): Scenario {
  const { id, hosts = [], also = [], steps, checks = [], controls = [] } = Object(scenario) as Partial<Scenario>;
  const refuse = (problem: string, fix = 'Correct it.'): never => {
    throw new PanError('invalid_scenario', `The scenario ${JSON.stringify(id)} ${problem}.`, { fix });
  };
  const checkFields = (fields: object, rules: Record<string, Rule>, where: string): void => {
    for (const [key, value] of Object.entries({ id: null, ...fields })) {
      const [wanted, holds] = (Object.hasOwn(rules, key) && rules[key]) || [];
      if (!holds) refuse(`has the unknown field \`${key}\`${where}`, `Choose from: ${Object.keys(rules).join(', ')}.`);
      else if (!holds(value) && (value !== undefined || key === 'id'))
        refuse(`needs \`${key}\`${where} to be ${wanted}`);
    }
  };
  checkFields(scenario, SCENARIO, '');
  for (const control of controls) checkFields(control, CONTROL, ' in a control');
  if (!steps) refuse('has no steps', 'Use exec(), session(), user() or a function of the stage.');
  if (checks.length === 0) refuse('has no check', 'Use file(), command(), wire(), wireCount() or check().');
  if (controls.length === 0) refuse('has no control', 'Under `controls`, add a sabotage that must turn it red.');
  const ids = new Set([NO_OP, ...controls].map((control) => control.id));
  if (ids.size <= controls.length) refuse('has two controls with one id', 'Rename one. `no-op` is built in.');
  for (const name of [...hosts, ...also]) rigNamed(name);
  return scenario;
}
