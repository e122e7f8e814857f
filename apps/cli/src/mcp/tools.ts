import type { Argument, Flag, Verb } from '../verb.ts';

/** Every tool is described in every request to a model, and some APIs take no more than 128. */
const REGISTRY = new Set([
  ...['check', 'status', 'next', 'brief', 'resolve-model', 'health', 'cost report', 'knowledge ask'],
  ...['phase start', 'phase gate', 'phase complete', 'verify plan-set', 'requirements trace', 'merge request'],
  ...['review scope', 'findings record', 'findings list', 'findings show'],
  ...['roadmap analyze', 'roadmap get-phase', 'phases list', 'phase-plan-index', 'config-get'],
  ...['state snapshot', 'state update', 'state add-decision', 'state add-blocker'],
]);

/** Not kept for people, but of no use to an agent. */
const NEVER_OFFERED = /^(?:demo|mcp|harness)\b/;

type Schema = Record<string, unknown>;

/** A verb as an MCP tool. */
export interface Tool {
  verb: Verb;
  name: string;
  inputSchema: Schema;
  /** The verb's input, from arguments that fit the schema. */
  inputOf(given: Record<string, unknown>): Record<string, unknown>;
}

/** A verb with several spellings is offered under the first. */
export function toolsOf(verbs: readonly Verb[], { all = false } = {}): Tool[] {
  return verbs
    .filter(({ name, personOnly }) => !personOnly && (all ? !NEVER_OFFERED.test(name) : REGISTRY.has(name)))
    .filter((verb) => verb === verbs.find(({ run }) => run === verb.run))
    .map(toolOf);
}

function toolOf(verb: Verb): Tool {
  const args = Object.entries(verb.args ?? {});
  const flags = Object.entries(verb.flags ?? {}).filter(
    // `--reason` only explains `--force`.
    ([name, { personOnly }]) => !personOnly && !(name === 'reason' && verb.flags?.force),
  );
  const properties = Object.fromEntries([
    ...args.map(([name, arg]) => [name, argumentSchema(arg)]),
    ...flags.map(([name, flag]) => [name, flagSchema(flag)]),
  ]);
  const required = [...args.filter(([, { arity }]) => !arity), ...flags.filter(([, { required }]) => required)];
  const lists = args.filter(([, { arity }]) => arity === 'rest').map(([name]) => [name, []]);
  const typed = ([name, value]: [string, unknown]): [string, unknown] => [
    name,
    isGivenAsData(value, verb.flags?.[name]) ? JSON.stringify(value) : value,
  ];
  return {
    verb,
    name: verb.name.replace(/\W/g, '_'),
    inputSchema: { type: 'object', properties, required: required.map(([name]) => name), additionalProperties: false },
    inputOf: (given) => Object.fromEntries([...lists, ...Object.entries(given).map(typed)]),
  };
}

/** Models give a phase as `3` as often as `"3"`. A fraction has to be text, since phase 4.10 is not phase 4.1. */
const TEXT = { type: ['string', 'integer'] };
const TEXTS = { type: 'array', items: { type: 'string' } };

/** Whether a value stands for the text that a command line would have. */
function isGivenAsData(value: unknown, flag: Flag | undefined): boolean {
  return typeof value === 'number' ? flag?.type !== 'number' : typeof value === 'object' && flag?.value === 'JSON';
}

function argumentSchema({ summary, arity }: Argument): Schema {
  return { ...(arity === 'rest' ? TEXTS : TEXT), description: summary };
}

function flagSchema({ summary, type, choices, value }: Flag): Schema {
  const shapes = {
    string: value === 'JSON' ? { type: ['object', 'string'] } : TEXT,
    strings: TEXTS,
    boolean: { type },
    number: { type, minimum: 0 },
    others: { type: 'object', additionalProperties: { type: 'string' } },
  };
  return { ...(choices ? { type: 'string', enum: choices } : shapes[type]), description: summary };
}
