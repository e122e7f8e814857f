import { demand, demandFields, FUNCTION, LIST, OBJECT, oneOf, optional, type Shape, TEXT } from './arguments.ts';
import type { CheckEvent } from './events.ts';
import { defineGate, type Gate } from './gate.ts';
import type { Intent } from './intent.ts';
import type { Policy } from './policy.ts';

export interface JudgeOptions {
  intent?: Intent;
  /** Defaults to `defaultGates()`. */
  gates?: readonly Gate[];
  /** Run only the gates with these names. */
  only?: readonly string[];
  /** Tests (`file::name`) and paths whose change a person has accepted. */
  accept?: readonly string[];
  /** The policy as it stood at the base. */
  policy?: Policy;
  /** The policy as the change leaves it, if that differs. It may add to the tests that run, never take from them. */
  newPolicy?: Policy;
  /** Which paths belong to the change. By default, all. */
  include?: (path: string) => boolean;
  signal?: AbortSignal;
  onEvent?: (event: CheckEvent) => void;
}

export interface CheckOptions extends JudgeOptions {
  /** Any folder in the repository. */
  cwd?: string;
  /** The change starts at the merge base with this revision. */
  base?: string;
}

const TEXTS: Shape = ['an array of strings', (value) => Array.isArray(value) && value.every(TEXT[1])];
const OPTIONS: Record<keyof CheckOptions, Shape> = {
  cwd: TEXT,
  base: TEXT,
  intent: OBJECT,
  gates: LIST,
  only: TEXTS,
  accept: TEXTS,
  policy: OBJECT,
  newPolicy: OBJECT,
  include: FUNCTION,
  signal: ['an AbortSignal', (value) => value instanceof AbortSignal],
  onEvent: FUNCTION,
};
const PLAN = {
  file: TEXT,
  type: TEXT,
  files: TEXTS,
  changesBehaviour: TEXTS,
  truths: LIST,
  artifacts: LIST,
  keyLinks: LIST,
};

/** A mistyped `base` would judge another change, and say nothing. */
export function demandOptions(options: CheckOptions): void {
  demand('the options of check()', options, OBJECT);
  for (const [key, value] of Object.entries(options)) {
    demand('an option', key, oneOf(Object.keys(OPTIONS)));
    demand(`\`${key}\``, value, optional(OPTIONS[key as keyof CheckOptions]));
  }
  if (options.intent) demandFields('the intent', options.intent, { plans: LIST });
  for (const plan of options.intent?.plans ?? []) demandFields('a plan', plan, PLAN);
}

/** With no gate, a change would pass unjudged. With two of one name, a fact would be lost. */
export function demandGates(gates: readonly Gate[], only: readonly string[] | undefined): void {
  const names = gates.map((gate) => defineGate(gate).name);
  for (const name of only ?? []) demand('a name in `only`', name, oneOf(names));
  demand('the names of the gates', names, ['distinct', () => new Set(names).size === names.length]);
  demand('the gates to run', only ?? names, ['at least one', () => (only ?? names).length > 0]);
}
