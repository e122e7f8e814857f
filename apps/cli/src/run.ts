import { resolve } from 'node:path';
import { PanError } from '@pan/store';
import { version } from '../package.json';
import { describeFailure } from './failure.ts';
import { overview, verbHelp } from './help.ts';
import { findVerb, GLOBAL_FLAGS, type Globals, parseGlobals, parseInput } from './parse.ts';
import type { Verb } from './verb.ts';
import { verbs } from './verbs/index.ts';

export interface Terminal {
  cwd: string;
  env: Record<string, string | undefined>;
  color: boolean;
  signal: AbortSignal;
  out(text: string): void;
  err(text: string): void;
}

interface Answer {
  holds: boolean;
  json: unknown;
  text(): string | Promise<string> | undefined;
}

/** Runs one command line and returns its exit code. */
export async function run(argv: string[], terminal: Terminal): Promise<number> {
  const { globals, words } = parseGlobals(argv);
  try {
    const { holds, json, text } = await answer(argv, globals, words, terminal);
    terminal.out((globals.json ? undefined : await text()) ?? JSON.stringify(json ?? null, null, 2));
    return holds ? 0 : 1;
  } catch (thrown) {
    const { exitCode, error, text } = describeFailure(thrown, terminal.signal);
    if (globals.json) terminal.out(JSON.stringify({ ok: false, error }, null, 2));
    else terminal.err(text);
    return exitCode;
  }
}

async function answer(argv: string[], globals: Globals, words: string[], terminal: Terminal): Promise<Answer> {
  if (globals.version && words.length === 0) return { holds: true, json: { version }, text: () => version };
  const topic = words[0] === 'help' ? words.slice(1) : words;
  const verb = findVerb(verbs, topic);
  const group = verbs.filter(({ name }) => topic.length === 0 || name.startsWith(`${topic[0]} `));
  if (globals.help || topic !== words || words.length === 0) {
    if (!verb && group.length === 0) throw unknownVerb(topic, group);
    const help = verb ? verbHelp(verb) : overview(group, GLOBAL_FLAGS);
    return { holds: true, json: { help }, text: () => help };
  }
  if (!verb) throw unknownVerb(words, group);

  const input = parseInput(verb, argv);
  if (terminal.env.PAN_UNATTENDED) refusePersonOnly(verb, input);
  const result = await verb.run(input, {
    cwd: resolve(terminal.cwd, globals.cwd ?? '.'),
    planningDir: globals['planning-dir'] ?? terminal.env.PAN_PLANNING_DIR,
    env: terminal.env,
    signal: terminal.signal,
    progress: terminal.err,
    narrate: globals.json ? terminal.err : terminal.out,
    color: terminal.color,
  });
  return {
    holds: verb.holds?.(result) ?? true,
    json: result,
    text: () => verb.text?.(result, { input, color: terminal.color }),
  };
}

function unknownVerb(words: string[], group: Verb[]): PanError {
  const names = group.map(({ name }) => name).join(', ');
  return new PanError('usage', `"${words.slice(0, names ? 2 : 1).join(' ')}" is not a pan verb.`, {
    fix: names ? `Use one of: ${names}.` : 'See `pan --help`.',
  });
}

function refusePersonOnly(verb: Verb, input: Record<string, unknown>): void {
  const flag = Object.entries(verb.flags ?? {}).find(([name, { personOnly }]) => personOnly && input[name]);
  if (!verb.personOnly && !flag) return;
  throw new PanError('person_only', `Only a person may use \`${flag ? `--${flag[0]}` : `pan ${verb.name}`}\`.`, {
    fix: 'Mend what the gate refused, or stop and say what you need a person to decide.',
  });
}
