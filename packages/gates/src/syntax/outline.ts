import { hash } from 'node:crypto';
import { namesIn } from './code.ts';
import { parse } from './parse.ts';
import { extentOf, spanOf } from './structure.ts';
import type { Test } from './types.ts';

export interface OutlinedTest {
  titles: string[];
  line: number;
  endLine: number;
  /** The runner builds the name from data, so `titles` is only its pattern. */
  dynamicName: boolean;
  /** Skipped whatever the platform, or a to-do. */
  skipped: boolean;
  /** Of its code and its table, without its name. Equal across reformatting. */
  fingerprint: string;
  identifiers: Set<string>;
}

export interface OutlinedSymbol {
  name: string;
  kind: 'function' | 'value' | 'type';
  exported: boolean;
  line: number;
}

export interface Outline {
  tests: OutlinedTest[];
  /** What the file declares, methods included. */
  symbols: OutlinedSymbol[];
}

/** Undefined for a language that we do not read. */
export async function outline(path: string, text: string): Promise<Outline | undefined> {
  const file = await parse(path, text);
  if (!file) return undefined;
  const tests = new Set(file.tests.map(({ node }) => node));
  return {
    tests: file.tests.map(outlineTest),
    symbols: file.declarations
      .filter(({ node }) => !tests.has(node))
      .map(({ name, kind, exported, node }) => ({ name, kind, exported, line: node.line })),
  };
}

export function outlineTest(test: Test): OutlinedTest {
  const { line, endLine } = spanOf(test.node);
  return {
    titles: test.titles,
    line,
    endLine,
    dynamicName: test.dynamicName,
    skipped: test.marks.some(({ kind, applies }) => applies === 'always' && (kind === 'skip' || kind === 'todo')),
    fingerprint: hash('sha1', substanceOf(test)),
    identifiers: namesIn([...extentOf(test.node), ...test.tables, ...(test.body ? [test.body] : [])]),
  };
}

/** What a test does, whatever it is called and however it is laid out. */
function substanceOf({ body, tables }: Test): string {
  const output = body?.file.language.name === 'go' ? /\/\/\s*(unordered )?output:.*/is.exec(body.text)?.[0] : undefined;
  return [...tables.map(({ code }) => code), body?.code, output?.replace(/\s+/g, ' ')].join('\n');
}
