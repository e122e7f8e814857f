import type { Argument, Flag, Verb } from './verb.ts';

export function usageOf({ name, args = {}, flags = {} }: Verb): string {
  const flagUsage = Object.entries(flags).map(([flagName, flag]) =>
    flag.required ? spellFlag(flagName, flag) : `[${spellFlag(flagName, flag)}]`,
  );
  return ['pan', name, ...Object.entries(args).map(([argName, arg]) => spellArgument(argName, arg)), ...flagUsage].join(
    ' ',
  );
}

export function overview(verbs: readonly Verb[], globalFlags: Record<string, Flag>): string {
  return [
    'Usage: pan <verb> [flags]',
    columns(verbs.map(({ name, summary }) => [name, summary])),
    `Every verb takes:\n${columns(flagRows(globalFlags))}`,
    'Exit 0: done or holds. Exit 1: refused, or a check failed. Exit 2: bad usage or unreadable input.',
  ].join('\n\n');
}

export function verbHelp(verb: Verb): string {
  const args = Object.entries(verb.args ?? {}).map(([name, arg]): Row => [spellArgument(name, arg), arg.summary]);
  return [`Usage: ${usageOf(verb)}`, `${verb.summary}.`, columns([...args, ...flagRows(verb.flags ?? {})])]
    .filter(Boolean)
    .join('\n\n');
}

type Row = [term: string, meaning: string];

function flagRows(flags: Record<string, Flag>): Row[] {
  return Object.entries(flags).map(([name, flag]) => [spellFlag(name, flag), flag.summary]);
}

function spellArgument(name: string, { arity }: Argument): string {
  return { required: `<${name}>`, optional: `[${name}]`, rest: `[${name}...]` }[arity ?? 'required'];
}

function spellFlag(name: string, { type, value, choices }: Flag): string {
  return type === 'boolean' ? `--${name}` : `--${name} ${choices?.join('|') ?? value ?? 'VALUE'}`;
}

function columns(rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join('\n');
}
