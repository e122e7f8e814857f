export interface Argument {
  summary: string;
  /** `rest` takes all remaining words, none included. */
  arity?: 'optional' | 'rest';
}

export interface Flag {
  summary: string;
  /** A boolean also takes `--no-<name>`. `strings` may be given several times. `others` gathers every unknown flag. */
  type: 'boolean' | 'string' | 'strings' | 'number' | 'others';
  /** The value's name in help. */
  value?: string;
  choices?: readonly string[];
  required?: true;
  /** Refused in an unattended session. */
  personOnly?: true;
}

export interface VerbContext {
  /** Absolute. Any folder inside the project. */
  cwd: string;
  planningDir: string | undefined;
  env: Record<string, string | undefined>;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  /** Tells a waiting person what is going on, on stderr. */
  progress(line: string): void;
  /** Prints part of the result before the rest is known: on stdout, or on stderr when that is kept for JSON. */
  narrate(text: string): void;
  color: boolean;
}

type Arguments = Record<string, Argument>;
type Flags = Record<string, Flag>;

type ArgumentValue<A> = A extends { arity: 'rest' }
  ? string[]
  : A extends { arity: 'optional' }
    ? string | undefined
    : string;
type FlagType<F extends Flag> = F extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; string: string; strings: string[]; number: number; others: Record<string, string> }[F['type']];
type Input<A extends Arguments, F extends Flags> = { [Name in keyof A]: ArgumentValue<A[Name]> } & {
  [Name in keyof F]: F[Name] extends { required: true } ? FlagType<F[Name]> : FlagType<F[Name]> | undefined;
};

interface VerbDefinition<A, F, Given, Result> {
  /** One or two words. */
  name: string;
  summary: string;
  /** In the order that they are typed. */
  args?: A;
  flags?: F;
  /** Writes nothing to the project. */
  readOnly?: true;
  /** Refused in an unattended session. */
  personOnly?: true;
  /** Import libraries in here, so that other verbs do not wait for them to load. The result is the verb's JSON. */
  run(input: Given, context: VerbContext): Promise<Result>;
  /** False makes the exit code 1. */
  holds?(result: NoInfer<Result>): boolean;
  /** The result for people. Without it they get the JSON. */
  text?(result: NoInfer<Result>, options: { input: Given; color: boolean }): string | Promise<string>;
}

export type Verb = VerbDefinition<Arguments, Flags, Record<string, unknown>, unknown>;

export function defineVerb<
  Result,
  const A extends Arguments = Record<never, never>,
  const F extends Flags = Record<never, never>,
>(verb: VerbDefinition<A, F, Input<A, F>, Result>): Verb {
  return verb as Verb;
}
