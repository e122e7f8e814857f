import { basename, dirname, join } from 'node:path';
import { MAIN, type Usage } from '@pan/usage';
import type { Env, UsageQuery } from '../host.ts';
import { changedAt, firstRecord, hasChanged, isWanted, pathsIn, recordsIn } from '../usage/files.ts';
import { type Prompt, type Response, splitPrompt, usageOf } from '../usage/session.ts';
import { layout } from './layout.ts';

interface Line {
  type: string;
  id: string;
  timestamp: string;
  agentId?: string;
  data: {
    context?: { cwd: string };
    agentName?: string;
    name?: string;
    content?: string;
    usage?: Partial<Record<`${'input' | 'output' | 'cacheRead' | 'cacheWrite'}Tokens`, number>> & {
      model: string;
      finishReason?: string;
      accounting?: { usageId: string };
    };
  };
}

export async function recordedUsage(query: UsageQuery): Promise<Usage[]> {
  return sessionFiles(query.env)
    .filter((file) => hasChanged([file], query))
    .filter((file) => {
      const start = firstRecord<Line>(file);
      return isWanted(query, start?.data?.context?.cwd, start?.timestamp);
    })
    .flatMap(usageIn);
}

/** Standard output has no token counts. */
export function sessionUsage(session: string, env: Env): Usage[] {
  return usageIn(join(layout.userFolder(env), 'session-state', session, 'events.jsonl'));
}

/** The host prints a session's id only at its end. Until then, the session is known by its first prompt. */
export function sessionOfPrompt(prompt: { id?: string; timestamp?: string }, env: Env): string | undefined {
  const dayBefore = Date.parse(prompt.timestamp ?? '') - 864e5;
  const file = sessionFiles(env).findLast(
    (one) => changedAt(one) > dayBefore && firstRecord<Line>(one, '"type":"user.message"')?.id === prompt.id,
  );
  return file && basename(dirname(file));
}

function sessionFiles(env: Env): string[] {
  return pathsIn(join(layout.userFolder(env), 'session-state')).map((folder) => join(folder, 'events.jsonl'));
}

function usageIn(file: string): Usage[] {
  const agents = new Map<string | undefined, string | undefined>([[undefined, MAIN]]);
  const responses: Response[] = [];
  const prompts: Prompt[] = [];
  const words = ['"session.usage_record"', '"subagent.started"', '"user.message"', '"skill.invoked"'];
  for (const { type, id, timestamp: at, agentId, data } of recordsIn<Line>(file, words)) {
    if (type === 'subagent.started') agents.set(agentId, data.agentName);
    if (type === 'user.message' && !agentId) prompts.push({ at, text: data.content ?? '' });
    const isTyped = prompts.at(-1)?.text.includes(`/${data.name}`);
    if (type === 'skill.invoked' && !agentId && !isTyped) prompts.push({ at, text: `/${data.name}` });
    if (type !== 'session.usage_record' || !data.usage) continue;
    const { model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, finishReason } = data.usage;
    responses.push({
      id: data.usage.accounting?.usageId ?? id,
      at,
      agent: agents.get(agentId) ?? 'agent',
      model,
      tokens: splitPrompt(inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens),
      isFinal: finishReason === 'stop',
    });
  }
  return usageOf(basename(dirname(file)), responses, prompts);
}
