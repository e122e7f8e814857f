import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MAIN, type Tokens, type Usage } from '@pan/usage';
import type { Env, UsageQuery } from '../host.ts';
import { settingsAt } from '../host-files.ts';
import { firstRecord, hasChanged, isWanted, pathsIn, recordsIn, rootsOf } from '../usage/files.ts';
import { type Prompt, type Response, type Total, usageOf, withTotals } from '../usage/session.ts';
import { layout } from './layout.ts';

export type ApiUsage = Partial<
  Record<`${'input' | 'output' | `cache_${'read' | 'creation'}_input`}_tokens`, number>
> & {
  cache_creation?: { ephemeral_1h_input_tokens?: number };
};

type ModelUsage = Partial<Record<`${'input' | 'output' | `cache${'Read' | 'Creation'}Input`}Tokens`, number>> & {
  costUSD?: number;
  costBasis?: string;
};

/** These cover the whole session so far, agents included. */
export interface Totals {
  modelUsage?: Record<string, ModelUsage>;
  hasUnknownModelCost?: boolean;
}

export interface Line extends Totals {
  type: string;
  timestamp: string;
  cwd?: string;
  /** Set on a line that a fork copied from another session. */
  requestSessionId?: string;
  message?: { id: string; model: string; content: unknown; stop_reason?: string; usage?: ApiUsage };
}

// The host shortens the name of a project's folder beyond this.
const NAME_LENGTH = 200;

export async function recordedUsage(query: UsageQuery): Promise<Usage[]> {
  const names = rootsOf(query).map((root) => root.replace(/[^a-zA-Z0-9]/g, '-').slice(0, NAME_LENGTH));
  return projectFolders(query.env)
    .filter((folder) => names.some((name) => basename(folder).startsWith(name)))
    .flatMap((folder) => pathsIn(folder).filter((file) => file.endsWith('.jsonl')))
    .filter((file) => hasChanged([file, ...agentFiles(file)], query))
    .filter((file) => {
      const first = firstRecord<Line>(file, '"cwd":');
      return isWanted(query, first?.cwd, first?.timestamp);
    })
    .flatMap((file) => usageIn(file));
}

/** What a session printed of its usage. */
interface Printed {
  totals?: Totals | undefined;
  responses?: Response[];
}

/** Undefined if the host has no transcript of it. */
export function sessionUsage(session: string, env: Env, printed: Printed): Usage[] | undefined {
  const file = projectFolders(env)
    .map((folder) => join(folder, `${session}.jsonl`))
    .find(existsSync);
  return file === undefined ? undefined : usageIn(file, printed);
}

function usageIn(file: string, { totals, responses = [] }: Printed = {}): Usage[] {
  const session = basename(file, '.jsonl');
  const lines = recordsIn<Line>(file, ['"type":"assistant"', '"type":"cost-state"', '<command-name>']);
  const isCopy = ({ requestSessionId = session }: Line): boolean => requestSessionId !== session;
  const ofAgents = agentFiles(file).flatMap((own) => {
    const { agentType = 'agent' } = settingsAt<{ agentType: string }>(own.replace(/jsonl$/, 'meta.json'));
    return recordsIn<Line>(own, ['"type":"assistant"']).flatMap((line) =>
      isCopy(line) ? [] : responseIn(line, agentType),
    );
  });
  const own = lines.flatMap((line) => (isCopy(line) ? [] : responseIn(line, MAIN)));
  // The last of one id counts. A kill can keep a printed response from the transcript, and a forked agent's
  // transcript starts with the session's own.
  const usage = usageOf(session, [...responses, ...ofAgents, ...own], lines.flatMap(promptIn));
  // The totals of a fork include the session that it came from.
  if (lines.some(isCopy)) return usage;
  return withTotals(session, usage, totalsIn(totals ?? lines.findLast(({ type }) => type === 'cost-state') ?? {}));
}

export function responseIn({ type, timestamp: at, message }: Line, agent: string): Response[] {
  // An API error is written as an answer from this model.
  if (type !== 'assistant' || !message?.usage || message.model === '<synthetic>') return [];
  const { id, model, usage, stop_reason } = message;
  const hourWrites = usage.cache_creation?.ephemeral_1h_input_tokens;
  return [{ id, at, agent, model, tokens: tokensIn(usage), hourWrites, isFinal: stop_reason === 'end_turn' }];
}

function promptIn({ type, timestamp: at, message }: Line): Prompt[] {
  if (type !== 'user' || typeof message?.content !== 'string') return [];
  const tag = (name: string): string => new RegExp(`<command-${name}>([^<]*)`).exec(String(message.content))?.[1] ?? '';
  return [{ at, text: `${tag('name')} ${tag('args')}` }];
}

export function tokensIn(usage: ApiUsage = {}): Tokens {
  return {
    input: usage.input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
    cache_read: usage.cache_read_input_tokens ?? 0,
    cache_write: usage.cache_creation_input_tokens ?? 0,
  };
}

export function totalsIn({ modelUsage = {}, hasUnknownModelCost }: Totals): Total[] {
  const totals = new Map<string, Total>();
  for (const [name, used] of Object.entries(modelUsage)) {
    // The totals tell a long context window apart, as in `claude-opus-5-6[1m]`, and the responses do not.
    const model = name.replace(/\[\w+\]$/, '');
    const { tokens = tokensIn(), usd = 0 } = totals.get(model) ?? {};
    tokens.input += used.inputTokens ?? 0;
    tokens.output += used.outputTokens ?? 0;
    tokens.cache_read += used.cacheReadInputTokens ?? 0;
    tokens.cache_write += used.cacheCreationInputTokens ?? 0;
    // For a model that it does not know, the host takes the price of another.
    const isGuess = hasUnknownModelCost || used.costBasis === 'unknown';
    totals.set(model, { model, tokens, usd: isGuess || used.costUSD === undefined ? undefined : usd + used.costUSD });
  }
  return [...totals.values()];
}

function projectFolders(env: Env): string[] {
  return pathsIn(join(layout.userFolder(env), 'projects'));
}

function agentFiles(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  return pathsIn(folder, { recursive: true }).filter((file) => file.endsWith('.jsonl'));
}
