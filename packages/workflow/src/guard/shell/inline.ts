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
  const bindings = [...code.matchAll(BINDING)];
  return WRITES.flatMap((pattern) => [...code.matchAll(pattern)]).flatMap(({ 1: written = '', index }) => {
    const quoted = /^\w/.test(written)
      ? bindings.findLast((binding) => binding[1] === written && binding.index < index)?.[2]
      : written;
    return quoted ? [{ path: quoted.slice(1, -1), how: 'change', text: code }] : [];
  });
}
