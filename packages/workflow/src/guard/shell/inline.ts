import type { Change } from '../effects.ts';
import { programName } from './wrappers.ts';

const INTERPRETER = /^(?:node|python[\d.]*)$/;

/** Each finds a quoted path, or the variable that holds one. */
const WRITES = [
  /\b(?:writeFile|appendFile|createWriteStream)(?:Sync)?\(\s*(["'`][^"'`\n]+["'`]|\w+)\s*[,)]/g,
  /\bopen\(\s*(["'][^"'\n]+["']|\w+)\s*,\s*(?:mode=)?["'](?:[wax]|r\+)/g,
  /\bPath\(\s*(["'][^"'\n]+["']|\w+)\s*\)\.write_/g,
  /\b(\w+)\.write_(?:text|bytes)\(/g,
];
const BINDING = /\b(\w+) ?= ?(?:(?:pathlib\.)?Path\()?(["'`][^"'`\n]+["'`])\)?\s*(?:[;,]|$)/gm;

/** The files that a line of JavaScript or Python writes, where it names them outright. */
export function inlineChanges(words: string[], input: string): Change[] {
  const at = words.findIndex((word) => INTERPRETER.test(programName(word)));
  if (at === -1) return [];
  const [option = '-', script] = words.slice(at + 1).filter((word) => !word.startsWith('--input-type'));
  const code = option === '-' ? input : /^(?:-[cep]|--eval)$/.test(option) && script;
  if (!code) return [];
  const bound = new Map<string, string>();
  const found = [BINDING, ...WRITES].flatMap((pattern) => [...code.matchAll(pattern)]);
  return found
    .sort((one, other) => one.index - other.index)
    .flatMap(([, subject = '', value]): Change | [] => {
      if (value) bound.set(subject, value);
      const quoted = value ? undefined : /^\w/.test(subject) ? bound.get(subject) : subject;
      return quoted ? { path: quoted.slice(1, -1), how: 'change', text: code } : [];
    });
}
