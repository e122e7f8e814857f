import { hash } from 'node:crypto';
import { bisect } from '../../syntax/bisect.ts';
import { splice } from '../../syntax/splice.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import type { LanguageName } from '../../syntax/types.ts';
import type { Site } from '../mutants.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';
import { type Host, insert, type Wiring, type Wrapper } from './wiring.ts';

const WIRINGS: Record<LanguageName, Wiring> = { javascript, python, go, rust, java };

/** A site with the number that switches it on, from 1. */
export interface Numbered extends Site {
  number: number;
}

/** A file with its mutants behind switches. */
export interface Wired {
  text: string;
  /** What a line of `text` is: part of a mutant's copy, or a line of the original. */
  origin(line: number): { copyOf: Numbered } | { line: number };
}

interface Piece {
  at: number;
  text: string;
  /** Among pieces at one offset, the lower comes first. */
  order: number;
  copyOf?: Numbered;
}

export function hostOf({ node }: Site): Host | undefined {
  return WIRINGS[node.file.language.name].hostOf(node);
}

/** Every site must have a host. The original text is only added to, so hosts may lie inside one another. */
export function wire(file: Syntax, sites: readonly Numbered[], strays: string): Wired {
  const wiring = WIRINGS[file.language.name];
  const name = `__pan${hash('sha256', file.path).slice(0, 8)}`;
  const counters = file.root
    .search(/\b(?:for|while|do|loop)\b/)
    .flatMap((node) => wiring.counter(node, `${wiring.callee(name, node)}(0)`) ?? []);
  const highest = sites.reduce((most, { number }) => Math.max(most, number), 0);
  const outermost = 4 * (file.text.length + 1);
  const pieces: Piece[] = [
    ...wiring.definition(file, { name, highest, strays }).map(({ start, text }) => ({ at: start, text, order: 0 })),
    ...counters.flatMap(({ start, end, open, close }) => [
      { at: start, text: open, order: 1 },
      { at: end, text: close, order: -1 },
    ]),
  ];

  const hosts = new Map<string, { host: Host; sites: Numbered[] }>();
  for (const site of sites) {
    const host = hostOf(site) as Host;
    const key = [host.start, host.end, host.choice.open].join();
    if (!hosts.get(key)?.sites.push(site)) hosts.set(key, { host, sites: [site] });
  }
  for (const { host, sites: own } of hosts.values()) {
    const { start, end, choice } = host;
    // Larger hosts open first and close last. A statement is larger than an expression of the same length.
    const order = outermost - 2 * (end - start) - Number(choice.open === '');
    const opening = (text: string, copyOf?: Numbered): Piece => ({ at: start, text, order, copyOf });
    pieces.push(opening(choice.open), { at: end, text: choice.close, order: -order });
    for (const site of own) {
      const isOn = `${wiring.callee(name, site.node)}(${site.number})`;
      pieces.push(
        opening(choice.before(isOn)),
        opening(copyFor(site, host, counters), site),
        opening(choice.after(isOn)),
      );
    }
    pieces.push(opening(choice.otherwise));
  }
  return assemble(file.text, pieces);
}

function copyFor({ mutant, node }: Site, host: Host, counters: readonly Wrapper[]): string {
  const inside = counters
    .filter(({ start, end }) => start > host.start && end <= host.end)
    .flatMap(({ start, end, open, close }) => [insert(start, open), insert(end, close)]);
  const edits = [{ start: mutant.start, end: mutant.end, text: mutant.replacement }, ...inside];
  const moved = edits.map(({ start, end, text }) => ({ start: start - host.start, end: end - host.start, text }));
  return splice(node.file.text.slice(host.start, host.end), moved);
}

function assemble(original: string, pieces: Piece[]): Wired {
  const linesIn = (text: string): number => text.split('\n').length - 1;
  const marks: { first: number; last: number; added: number; copyOf: Numbered | undefined }[] = [];
  let [text, position, line, added] = ['', 0, 1, 0];
  for (const piece of pieces.toSorted((a, b) => a.at - b.at || a.order - b.order)) {
    const kept = original.slice(position, piece.at);
    const first = line + linesIn(kept);
    line = first + linesIn(piece.text);
    added += line - first;
    if (piece.copyOf || line > first) marks.push({ first, last: line, added, copyOf: piece.copyOf });
    text += kept + piece.text;
    position = piece.at;
  }
  return {
    text: text + original.slice(position),
    origin(wanted) {
      const copyOf = marks.find((mark) => mark.copyOf && mark.first <= wanted && wanted <= mark.last)?.copyOf;
      return copyOf
        ? { copyOf }
        : { line: wanted - (marks[bisect(marks, ({ last }) => last > wanted) - 1]?.added ?? 0) };
    },
  };
}
