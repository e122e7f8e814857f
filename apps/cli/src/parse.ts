import { type ParseArgsConfig, parseArgs } from 'node:util';
import { PanError } from '@pan/store';
import { usageOf } from './help.ts';
import type { Flag, Verb } from './verb.ts';

export const GLOBAL_FLAGS = {
  cwd: { type: 'string', value: 'DIR', summary: 'Work in this folder' },
  'planning-dir': { type: 'string', value: 'DIR', summary: 'Use this planning folder instead of .planning' },
  json: { type: 'boolean', summary: 'Print exactly one JSON value, errors included' },
  help: { type: 'boolean', summary: 'Show help' },
  version: { type: 'boolean', summary: 'Show the version' },
} as const satisfies Record<string, Flag>;

const GLOBAL_OPTIONS: Options = { ...optionsOf(GLOBAL_FLAGS), help: { type: 'boolean', short: 'h' } };

const DASHED = /^-[^-]./s;

export interface Globals {
  cwd?: string;
  'planning-dir'?: string;
  json?: boolean;
  help?: boolean;
  version?: boolean;
}

/** A lenient first pass: the flags that every verb takes, and the words that may name a verb. */
export function parseGlobals(argv: string[]): { globals: Globals; words: string[] } {
  const { values, positionals } = parseArgs({
    // A word such as -dash is not a row of short flags, of which one asks for help.
    args: argv.filter((word) => !DASHED.test(word)),
    options: GLOBAL_OPTIONS,
    strict: false,
  });
  return { globals: values as Globals, words: positionals };
}

/** For a command line that names no verb. */
export function checkGlobals(argv: string[]): void {
  try {
    parseArgs({ args: argv, options: GLOBAL_OPTIONS });
  } catch (error) {
    throw new PanError('usage', complaintOf(error), { fix: 'See `pan --help`.' });
  }
}

export function parseInput(verb: Verb, argv: string[]): Record<string, unknown> {
  const misuse = (message: string): PanError =>
    new PanError('usage', message, { fix: `Usage: ${usageOf(verb)}. See \`pan ${verb.name} --help\`.` });
  const flags = verb.flags ?? {};
  const known = { ...GLOBAL_FLAGS, ...flags };
  const others = Object.values(flags).some(({ type }) => type === 'others') ? unknownFlags(argv, known) : [];
  const options = optionsOf({ ...known, ...Object.fromEntries(others.map((name) => [name, { type: 'string' }])) });
  let parsed: ReturnType<typeof parseArgs>;
  try {
    parsed = parseArgs({ args: attachProse(argv, options), options, allowPositionals: true, allowNegative: true });
  } catch (error) {
    const dashed = /^Unknown option '-[^-]'/.test((error as Error).message) && argv.find((word) => DASHED.test(word));
    if (dashed) throw misuse(`"${dashed}" starts with a dash, and is no flag of \`pan ${verb.name}\`.`);
    throw misuse(complaintOf(error));
  }
  // As a shell variable that is not set leaves it.
  const empty = ['cwd', 'planning-dir'].find((name) => parsed.values[name] === '');
  if (empty) throw misuse(`--${empty} is empty.`);

  const input: Record<string, unknown> = {};
  const words = parsed.positionals.slice(verb.name.split(' ').length);
  for (const [name, { arity }] of Object.entries(verb.args ?? {})) {
    input[name] = arity === 'rest' ? words.splice(0) : words.shift();
    if (input[name] === undefined && !arity) throw misuse(`\`pan ${verb.name}\` needs <${name}>.`);
  }
  if (words.length > 0) throw misuse(`Unexpected argument "${words[0]}".`);

  for (const [name, flag] of Object.entries(flags)) {
    const gathered =
      others.length > 0 ? Object.fromEntries(others.map((other) => [other, parsed.values[other]])) : undefined;
    const value = flag.type === 'others' ? gathered : parsed.values[name];
    const fault = faultIn(value, flag);
    if (fault) throw misuse(`--${name} ${fault}.`);
    input[name] = flag.type === 'number' && value !== undefined ? Number(value) : value;
  }
  return input;
}

function complaintOf(error: unknown): string {
  return (error as Error).message.replace(/\. To specify a positional.*/s, '.').replaceAll('\n', ' ');
}

function unknownFlags(argv: string[], known: Record<string, Flag>): string[] {
  const { tokens } = parseArgs({ args: argv, strict: false, tokens: true });
  return tokens.flatMap((token) =>
    token.kind === 'option' && token.rawName.startsWith('--') && !Object.hasOwn(known, token.name) ? [token.name] : [],
  );
}

/** A value such as "- one thing" starts like a flag, but no flag holds a space. */
function attachProse(argv: string[], options: Options): string[] {
  const words: string[] = [];
  for (const word of argv) {
    const flag = /^--(.+)/.exec(words.at(-1) ?? '')?.[1] ?? '';
    const isProse = /^-[^=]*\s/.test(word) && options[flag]?.type === 'string';
    words.push(isProse ? `${words.pop()}=${word}` : word);
  }
  return words;
}

function faultIn(value: unknown, { type, choices, required }: Flag): string | undefined {
  if (value === undefined) return required && 'is required';
  if (choices && !choices.includes(String(value))) return `takes ${choices.join(', ')}, not "${value}"`;
  if (type === 'number' && !/^\d*\.?\d+$/.test(String(value))) return `takes a number, not "${value}"`;
  return undefined;
}

type Options = NonNullable<ParseArgsConfig['options']>;

function optionsOf(flags: Record<string, Pick<Flag, 'type'>>): Options {
  return Object.fromEntries(
    Object.entries(flags).map(([name, { type }]) => [
      name,
      { type: type === 'boolean' ? 'boolean' : 'string', multiple: type === 'strings' },
    ]),
  );
}
