export interface Arguments {
  operands: string[];
  /** The flags with their values, as they were given. */
  flags: string[];
  has(names: readonly string[]): boolean;
  values(names: readonly string[]): string[];
}

/**
 * Reads another program's arguments, knowing only which of its flags take a value.
 * All that follows `--`, or an operand for which `endsFlags` holds, is an operand.
 */
export function parseArguments(
  words: readonly string[],
  takesValue: readonly string[],
  endsFlags: (operand: string) => boolean = () => false,
): Arguments {
  const rest = [...words];
  const operands: string[] = [];
  const flags: string[] = [];
  const given: [name: string, value: string][] = [];
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    if (word.startsWith('-')) {
      const [name = '', inline] = word.split(/=(.*)/s);
      const next = inline === undefined && takesValue.includes(name) ? rest.splice(0, 1) : [];
      flags.push(word, ...next);
      given.push([name, inline ?? next[0] ?? '']);
      continue;
    }
    operands.push(word);
    if (endsFlags(word) && rest[0] !== '--') break;
  }
  const values = (names: readonly string[]): string[] =>
    given.filter(([name]) => names.includes(name)).map(([, value]) => value);
  return { operands: [...operands, ...rest], flags, values, has: (names) => values(names).length > 0 };
}
