import type { Scope } from './scope.ts';

/** One command, with its wrappers taken off. */
export interface Invocation {
  program: string;
  args: string[];
  /** What it reads on stdin, as far as the script spells that out. */
  input: string;
  scope: Scope;
}

export interface Arguments {
  operands: string[];
  /** The values of the options that take one. */
  values: string[];
}

/** `valued` names the options that take a value. */
export function split(args: string[], valued: string[] = []): Arguments {
  const result: Arguments = { operands: [], values: [] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    const [name = '', ...attached] = arg.split('=');
    if (arg === '--') return { ...result, operands: [...result.operands, ...args.slice(at + 1)] };
    if (!arg.startsWith('-')) result.operands.push(arg);
    else if (attached.length > 0 && valued.includes(name)) result.values.push(attached.join('='));
    else if (valued.includes(/^-[a-zA-Z]+$/.test(arg) ? `-${arg.at(-1)}` : arg)) result.values.push(args[++at] ?? '');
  }
  return result;
}
