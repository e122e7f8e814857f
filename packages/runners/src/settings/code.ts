import { areAlike } from './sections.ts';

// A manifest that is a program cannot be merged. It is taken whole if what it says about tests may have changed.

const DECLARATION = /\b(?:const|let|var|val|def|function)\s+(\w+)|^import\s.*\b(\w+)\b.*\sfrom\s+['"]\./gm;

export function viteSettings(from: string, into: string): string {
  const settings = (text: string): string[] => blocksAt(text, /\btest\b['"]?\s*[:,}]|\bmergeConfig\b/g);
  return wholeIfChanged(from, into, settings);
}

export function gradleSettings(from: string, into: string): string {
  const isDependency = /^\s*test(?:Implementation|RuntimeOnly|CompileOnly|Compile|Runtime|AnnotationProcessor)\b.*$/gm;
  return wholeIfChanged(from, into, (text) =>
    blocksAt(text.replace(isDependency, ''), /^.*(?:\btest|Test|jacoco).*$/gm),
  );
}

export function makefileSettings(from: string, into: string): string {
  const rulesAndVariables = (text: string): string[] => text.replace(/^#.*$/gm, '').split(/(?<!\\\r?)\n(?=[^\t\r\n])/);
  const isUnrelatedRule = (piece: string): boolean =>
    /^\.PHONY|^[^=\n]+:(?!=)/.test(piece) && (piece.startsWith('.PHONY') || !/test|check|^\./i.test(piece));
  return wholeIfChanged(from, into, (text) => rulesAndVariables(text).filter((piece) => !isUnrelatedRule(piece)));
}

function wholeIfChanged(from: string, into: string, settings: (text: string) => string[]): string {
  return areAlike(settings(from), settings(into)) ? into : from;
}

/** Each match with the braces that it opens, and the declarations of the names that those use. */
function blocksAt(text: string, start: RegExp): string[] {
  const blocks = new Set<string>();
  let end = 0;
  for (const { index } of text.matchAll(start)) {
    if (index < end) continue;
    const block = blockAt(text, index);
    blocks.add(block);
    end = index + block.length;
  }
  const declared = new Map<string | undefined, number[]>();
  for (const { index, 1: own, 2: imported } of text.matchAll(DECLARATION))
    if (!declared.get(own ?? imported)?.push(index)) declared.set(own ?? imported, [index]);
  for (const block of blocks) {
    for (const word of block.match(/\w+/g) ?? []) {
      for (const index of declared.get(word) ?? []) blocks.add(blockAt(text, index));
      declared.delete(word);
    }
  }
  return [...blocks];
}

/** Up to the first line break outside all brackets. */
function blockAt(text: string, start: number): string {
  let depth = 0;
  for (let end = start; end < text.length; end++) {
    const character = text.charAt(end);
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (depth < 0 || (depth === 0 && character === '\n')) return text.slice(start, end);
  }
  return text.slice(start);
}
