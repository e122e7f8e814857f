import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PanError } from '@pan/store';
import { version } from '../package.json';
import { describeFailure, INTERRUPTED } from './failure.ts';
import { overview, verbHelp } from './help.ts';
import { checkGlobals, GLOBAL_FLAGS, type Globals, parseGlobals, parseInput } from './parse.ts';
import { allVerbs, verbNamed } from './table.ts';
import type { Verb } from './verb.ts';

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
    if (holds) return 0;
    // Work that stops for Ctrl-C still tells what it did.
    return terminal.signal.aborted ? INTERRUPTED : 1;
  } catch (thrown) {
    const { exitCode, error, text } = describeFailure(thrown, terminal.signal);
    if (globals.json) terminal.out(JSON.stringify({ ok: false, error }, null, 2));
    else terminal.err(text);
    return exitCode;
  }
}

async function answer(argv: string[], globals: Globals, words: string[], terminal: Terminal): Promise<Answer> {
  if (words.length === 0) checkGlobals(argv);
  if (globals.version && words.length === 0) return { holds: true, json: { version }, text: () => version };
  const topic = words[0] === 'help' ? words.slice(1) : words;
  // The longer name wins, so `state update` is not `state` with an argument.
  const verb = (await verbNamed(topic.slice(0, 2).join(' '))) ?? (await verbNamed(topic[0] ?? ''));
  if (globals.help || topic !== words || words.length === 0) {
    const help = verb ? verbHelp(verb) : overview(await groupOf(topic), GLOBAL_FLAGS);
    return { holds: true, json: { help }, text: () => help };
  }
  if (!verb) throw unknownVerb(words.slice(0, 2), await groupOf(words));

  const input = parseInput(verb, argv);
  if (terminal.env.PAN_UNATTENDED) refusePersonOnly(verb, input);
  const result = await verb.run(input, {
    cwd: workingFolder(globals, terminal),
    planningDir: globals['planning-dir'] ?? (terminal.env.PAN_PLANNING_DIR || undefined),
    env: terminal.env,
    get signal() {
      return terminal.signal;
    },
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

/** The verbs that begin with the first word, or all of them if there is none. */
async function groupOf([first]: string[]): Promise<Verb[]> {
  const group = (await allVerbs()).filter(({ name }) => first === undefined || name.startsWith(`${first} `));
  if (first !== undefined && group.length === 0) throw unknownVerb([first], group);
  return group;
}

function unknownVerb(words: string[], group: Verb[]): PanError {
  const names = group.map(({ name }) => name).join(', ');
  return new PanError('usage', `"${words.join(' ')}" is not a pan verb.`, {
    fix: names ? `Use one of: ${names}.` : 'See `pan --help`.',
  });
}

/** The project is looked for upward, so a mistyped folder would lead to another one. */
function workingFolder({ cwd }: Globals, terminal: Terminal): string {
  const folder = resolve(terminal.cwd, cwd ?? '.');
  if (cwd === undefined || (existsSync(folder) && statSync(folder).isDirectory())) return folder;
  throw new PanError('no_such_folder', `${folder} is not a folder.`, { fix: 'Give --cwd a folder of your project.' });
}

function refusePersonOnly(verb: Verb, input: Record<string, unknown>): void {
  const flag = Object.entries(verb.flags ?? {}).find(([name, { personOnly }]) => personOnly && input[name]);
  if (!verb.personOnly && !flag) return;
  throw new PanError('person_only', `Only a person may use \`${flag ? `--${flag[0]}` : `pan ${verb.name}`}\`.`, {
    fix: 'Mend what the gate refused, or stop and say what you need a person to decide.',
  });
}
