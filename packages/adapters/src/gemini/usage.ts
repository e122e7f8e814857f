import { basename, dirname, join } from 'node:path';
import { MAIN, type Usage } from '@pan/usage';
import type { Env, UsageQuery } from '../host.ts';
import { textAt } from '../host-files.ts';
import { firstRecord, hasChanged, isWanted, pathsIn, recordsIn } from '../usage/files.ts';
import { type Response, splitPrompt, usageOf } from '../usage/session.ts';
import { layout } from './layout.ts';

interface Line {
  type?: string;
  id: string;
  timestamp: string;
  model: string;
  content?: string | { text?: string }[];
  /** `input` counts cached tokens, and thinking shows only in the total. */
  tokens?: Record<'input' | 'cached' | 'total', number> & { tool?: number };
  toolCalls?: { name: string; agentId?: string; args?: { agent_name?: string } }[];
}

/** A session has more than one file once it is resumed or compacted. */
interface Chat {
  file: string;
  sessionId: string;
  startTime: string;
}

export async function recordedUsage(query: UsageQuery): Promise<Usage[]> {
  return projectFolders(query.env).flatMap((folder) => {
    const root = textAt(join(folder, '.project_root'));
    if (!isWanted({ ...query, since: undefined }, root, undefined)) return [];
    const chats = chatsIn(folder, '.jsonl');
    const wanted = chats.filter(
      (chat) => isWanted(query, root, chat.startTime) && hasChanged([chat.file, ...agentFiles(chat)], query),
    );
    return [...new Set(wanted.map(({ sessionId }) => sessionId))].flatMap((session) => usageIn(session, chats));
  });
}

/** The host does not record the calls by which it chooses a model. Only its printed totals have them. */
export function sessionUsage(session: string, env: Env): Usage[] {
  return usageIn(
    session,
    projectFolders(env).flatMap((folder) => chatsIn(folder, `${session.slice(0, 8)}.jsonl`)),
  );
}

function usageIn(session: string, all: Chat[]): Usage[] {
  const chats = all.filter(({ sessionId }) => sessionId === session);
  const lines = chats.flatMap(({ file }) => recordsIn<Line>(file, ['"tokens":', '"content":[{"text":']));
  const files = chats.slice(0, 1).flatMap(agentFiles);
  const linesOfAgents = files.map((file) => recordsIn<Line>(file, ['"tokens":']));
  const calls = [...lines, ...linesOfAgents.flat()].flatMap(({ toolCalls = [] }) => toolCalls);
  const starts = calls.filter(({ args }) => args?.agent_name);
  const ofAgents = files.flatMap((file, index) => {
    // A call gets the agent's id when it returns, so an agent that is still at work is the one started last.
    const start = starts.find(({ agentId }) => agentId === basename(file, '.jsonl')) ?? starts.at(-1);
    return (linesOfAgents[index] ?? []).flatMap((line) => responseIn(line, start?.args?.agent_name ?? 'agent'));
  });
  const prompts = lines.flatMap(({ type, timestamp: at, content }) =>
    type === 'user' && Array.isArray(content) ? { at, text: content.map(({ text }) => text).join('\n') } : [],
  );
  return usageOf(session, [...lines.flatMap((line) => responseIn(line, MAIN)), ...ofAgents], prompts);
}

function responseIn({ type, id, timestamp: at, model, tokens, toolCalls = [] }: Line, agent: string): Response[] {
  if (type !== 'gemini' || !tokens) return [];
  const prompt = tokens.input + (tokens.tool ?? 0);
  const isFinal = agent === MAIN ? toolCalls.length === 0 : toolCalls.some(({ name }) => name === 'complete_task');
  return [{ id, at, agent, model, tokens: splitPrompt(prompt, tokens.total - prompt, tokens.cached), isFinal }];
}

function projectFolders(env: Env): string[] {
  return pathsIn(join(layout.userFolder(env), 'tmp'));
}

function chatsIn(project: string, ending: string): Chat[] {
  return pathsIn(join(project, 'chats')).flatMap((file) => {
    const head = file.endsWith(ending) ? firstRecord<Chat>(file) : undefined;
    return head?.sessionId ? { ...head, file } : [];
  });
}

function agentFiles({ file, sessionId }: Chat): string[] {
  return pathsIn(join(dirname(file), sessionId), { recursive: true }).filter((path) => path.endsWith('.jsonl'));
}
