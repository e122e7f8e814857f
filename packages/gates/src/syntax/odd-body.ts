import type { Node } from './node.ts';
import type { LanguageName } from './types.ts';

type OddValues = [type: RegExp, value: string][];

const ODD_VALUES: Partial<Record<LanguageName, OddValues>> = {
  go: [
    [/^bool$/, 'true'],
    [/^(u?int\d*|float\d+|byte|rune)$/, '113'],
    [/^string$/, '"odd"'],
    [/^error$/, 'struct{ error }{}'],
  ],
  rust: [
    [/^bool$/, 'true'],
    [/^[iu](\d+|size)$/, '113'],
    [/^f\d+$/, '113.0'],
    [/^(String|&('\w+ )?str)$/, '"odd".into()'],
  ],
  java: [
    [/^[bB]oolean$/, 'true'],
    [/^(byte|short|int|long|float|double|char|Integer)$/, '113'],
    [/^String$/, '"odd"'],
  ],
};

/** A body that returns what no test expects. Where the type has no such value to offer, it panics. */
export function oddBody(fn: Node): string {
  const { name, blankBody } = fn.file.language;
  const values = ODD_VALUES[name];
  if (!values || /^[^(]*\bconst\b/.test(fn.text)) return blankBody(fn, 'odd');
  const type = (fn.field('result') ?? fn.field('return_type') ?? fn.field('type'))?.text ?? 'void';
  if (type === 'void') return blankBody(fn, 'empty');
  const value = values.find(([pattern]) => pattern.test(type))?.[1];
  return value ? `{ return ${value}; }` : blankBody(fn, 'odd');
}
