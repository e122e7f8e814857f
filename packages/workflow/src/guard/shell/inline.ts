import type { Change } from '../effects.ts';
import { programName } from './wrappers.ts';

const INTERPRETER = /^(?:node|python[\d.]*)$/;

const WRITES = [
  /\b(?:writeFile|appendFile|createWriteStream)(?:Sync)?\(\s*["'`]([^"'`\n]+)["'`]\s*[,)]/g,
  /\bopen\(\s*["']([^"'\n]+)["']\s*,\s*(?:mode=)?["'](?:[wax]|r\+)/g,
  /\bPath\(\s*["']([^"'\n]+)["']\s*\)\.write_/g,
];

/** The files that a line of JavaScript or Python writes, where it names them outright. */
export function inlineChanges(words: string[], input: string): Change[] {
  const at = words.findIndex((word) => INTERPRETER.test(programName(word)));
  if (at === -1) return [];
  const [option = '-', script] = words.slice(at + 1).filter((word) => !word.startsWith('--input-type'));
  const code = option === '-' ? input : /^(?:-[cep]|--eval)$/.test(option) && script;
  if (!code) return [];
  return WRITES.flatMap((pattern) =>
    [...code.matchAll(pattern)].map(([, path = '']) => ({ path, how: 'change', text: code })),
  );
}
