import { PanError } from '@pan/store';
import { excerpt, Unmet } from '../outcomes.ts';

export type Pattern = string | RegExp;

export interface TextRule {
  /** Each of these. */
  contains?: Pattern | readonly Pattern[];
  /** None of these. */
  lacks?: Pattern | readonly Pattern[];
  equals?: string;
}

const QUOTED = 60;

export function holds(text: string, pattern: Pattern): boolean {
  return typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) !== -1;
}

export function listOf(patterns: Pattern | readonly Pattern[] = []): Pattern[] {
  return [patterns].flat();
}

export function quoted(pattern: Pattern): string {
  if (typeof pattern !== 'string') return String(pattern);
  return JSON.stringify(pattern.length > QUOTED ? `${pattern.slice(0, QUOTED)}…` : pattern);
}

/** How the text falls short of the rule, if it does. */
export function breach(text: string, { contains, lacks, equals }: TextRule): string | undefined {
  const missing = listOf(contains).find((pattern) => !holds(text, pattern));
  if (missing !== undefined) return `lacks ${quoted(missing)}`;
  const unwanted = listOf(lacks).find((pattern) => holds(text, pattern));
  if (unwanted !== undefined) return `contains ${quoted(unwanted)}`;
  return equals === undefined || text === equals ? undefined : `is not ${quoted(equals)}`;
}

export function demand(subject: string, text: string, rule: TextRule): void {
  const problem = breach(text, rule);
  if (problem) throw new Unmet(`${subject} ${problem}. It reads: ${excerpt(text)}`);
}

/** A misspelt key would otherwise ask for nothing, and pass. */
export function refuseUnknown(rule: object, known: readonly string[]): void {
  const unknown = Object.keys(rule).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new PanError('invalid_scenario', `A check has the unknown key ${JSON.stringify(unknown)}.`, {
    fix: `Choose from: ${known.join(', ')}.`,
  });
}
