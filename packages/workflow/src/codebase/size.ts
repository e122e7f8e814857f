import { extname } from 'node:path/posix';
import { roleOf } from '@pan/runners';
import { tally } from '../tally.ts';
import type { Codebase } from './codebase.ts';
import { FOCUSES } from './focuses.ts';

/** What one agent with a window of 200,000 tokens can read, with room left to write. */
const ONE_PASS_TOKENS = 150_000;
const BYTES_PER_TOKEN = 4;

const NOT_READ =
  /(?:^|\/)(?:vendor|third[-_]party|dist)\/|\.min\.\w+$|\.(?:map|snap|csv|tsv|jsonl|log|svg|png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|jar|wasm|woff2?|[ot]tf|mp[34]|mov|wav|db|sqlite|bin|exe|so|dll)$/i;

export interface CodebaseSize {
  mode: 'single-shot' | 'sharded';
  /** One mapper is started for each. */
  focuses: string[];
  total_tokens: number;
  threshold: number;
  file_count: number;
  /** Tokens by file ending, the largest first. */
  languages: Record<string, number>;
}

/** Whether one agent can map the project, judged by the sizes of the files that it would read. */
export function estimateSize(codebase: Codebase, threshold: number = ONE_PASS_TOKENS): CodebaseSize {
  const files = codebase.files.filter(
    (path) => codebase.isReadable(path) && !NOT_READ.test(path) && roleOf(path) !== 'lockfile',
  );
  const languages = tally(
    files,
    (path) => extname(path).slice(1).toLowerCase() || 'other',
    (path) => Math.ceil((codebase.sizes.get(path) ?? 0) / BYTES_PER_TOKEN),
  );
  const tokens = languages.reduce((sum, [, amount]) => sum + amount, 0);
  return {
    mode: tokens <= threshold ? 'single-shot' : 'sharded',
    focuses: tokens <= threshold ? ['all'] : Object.keys(FOCUSES),
    total_tokens: tokens,
    threshold,
    file_count: files.length,
    languages: Object.fromEntries(languages),
  };
}
