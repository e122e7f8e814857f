import type { Reading } from './reading.ts';
import { NAMES } from './volatile.ts';

// An answer that repeats a hash, an id or a date is stored with a reference to where the model read it.

export function withReferences(text: string, reading: Reading): string {
  return text.replace(NAMES, (name) => {
    for (let part = reading.rounds; part >= 0; part--) {
      const { names } = reading.part(part);
      const index = names.findIndex((seen) => seen.startsWith(name));
      if (index >= 0) return `<<seen ${part} ${index}${names[index] === name ? '' : ` ${name.length}`}>>`;
    }
    return name;
  });
}

export function resolveReferences(text: string, reading: Reading): string {
  return text.replace(/<<seen (\d+) (\d+)(?: (\d+))?>>/g, (mark, part, index, length = Infinity) => {
    return reading.part(Number(part)).names[Number(index)]?.slice(0, Number(length)) ?? mark;
  });
}
