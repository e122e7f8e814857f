import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Env, Tokens } from '../host.ts';
import { textAt } from '../host-files.ts';
import { eventsIn, sumTokens } from '../outcome.ts';
import { layout } from './layout.ts';

interface Entry {
  type: string;
  payload: { session_id: string; usage: Record<'input_tokens' | 'cached_input_tokens' | 'output_tokens', number> };
}

/** The usage on standard output leaves out agents. Each of them has a record of its own, begun after the session's. */
export function recordedTokens(session: string, env: Env): Tokens | undefined {
  const folder = join(layout.userFolder(env), 'sessions');
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const own = files.find((file) => file.endsWith(`${session}.jsonl`));
  if (!own) return undefined;
  const usage = files
    .filter((file) => file.endsWith('.jsonl') && basename(file) >= basename(own))
    .flatMap((file) => eventsIn<Entry>([textAt(join(folder, file))]))
    .filter(({ type, payload }) => type === 'token_usage_record' && payload.session_id === session)
    .map(({ payload }) => payload.usage);
  return sumTokens(
    usage.map((u) => ({ input: u.input_tokens, cached: u.cached_input_tokens, output: u.output_tokens })),
  );
}
