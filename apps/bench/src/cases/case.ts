import type { Stage } from '../measure/stage.ts';
import type { Checked } from '../measure/world.ts';

export type Kind = 'verb' | 'hook' | 'mcp' | 'installer' | 'library';

export interface Case extends Checked {
  kind: Kind;
  name: string;
  stage: Stage;
  /** Each run starts without the cached parses. */
  isCold?: boolean;
  /** The aim that judges it. */
  aim?: 'read' | 'hook';
}

/** A verb's words, as they are typed after `pan`, with anything special about the case. */
type Row = string | [string, Partial<Case>];

export function verbs(stage: Stage, rows: readonly Row[]): Case[] {
  return rows.map((row) => {
    const [words, special] = typeof row === 'string' ? [row] : row;
    return { kind: 'verb', name: words, stage, line: `pan ${words}`, ...special };
  });
}
