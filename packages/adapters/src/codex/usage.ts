import { basename, join } from 'node:path';
import { groupBy, MAIN, type Tokens, type Usage } from '@pan/usage';
import type { Env, UsageQuery } from '../host.ts';
import { firstRecord, hasChanged, isWanted, pathsIn, recordsIn } from '../usage/files.ts';
import { type Prompt, type Response, splitPrompt, usageOf } from '../usage/session.ts';
import { layout } from './layout.ts';

export type ApiUsage = Partial<Record<`${'input' | 'output' | 'cached_input' | 'cache_write_input'}_tokens`, number>>;

interface Line {
  type: string;
  timestamp: string;
  payload: {
    type?: string;
    response_id: string;
    thread_id: string;
    model: string;
    usage: ApiUsage;
    last_agent_message?: string | null;
    item?: { type: string; content?: { text?: string }[] };
  };
}

/** The session and each of its agents are threads, each with a file of its own. */
interface Thread {
  file: string;
  id: string;
  session_id: string;
  cwd: string;
  timestamp: string;
  agent_role?: string;
}

export async function recordedUsage(query: UsageQuery): Promise<Usage[]> {
  const files = threadFiles(query.env);
  const changed = new Set(threadsIn(files.filter((file) => hasChanged([file], query))).map((one) => one.session_id));
  return usageIn(threadsOf(files, changed), ({ cwd, timestamp }) => isWanted(query, cwd, timestamp));
}

/** The usage on standard output leaves out agents. */
export function sessionUsage(session: string, env: Env): Usage[] {
  return usageIn(threadsOf(threadFiles(env), new Set([session])), () => true);
}

export function tokensIn(usage: ApiUsage): Tokens {
  const { input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens } = usage;
  return splitPrompt(input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens);
}

/** Oldest first: a file is named after the time when its thread began, and then its id. */
function threadFiles(env: Env): string[] {
  return ['sessions', 'archived_sessions']
    .flatMap((folder) => pathsIn(join(layout.userFolder(env), folder), { recursive: true }))
    .filter((file) => file.endsWith('.jsonl'))
    .sort((a, b) => (basename(a) < basename(b) ? -1 : 1));
}

function threadsOf(files: string[], sessions: ReadonlySet<string>): Thread[] {
  const first = files.findIndex((file) => sessions.has(basename(file, '.jsonl').replace(/^rollout-.{19}-/, '')));
  return first < 0 ? [] : threadsIn(files.slice(first)).filter(({ session_id }) => sessions.has(session_id));
}

function threadsIn(files: string[]): Thread[] {
  return files.flatMap((file) => {
    const meta = firstRecord<{ payload?: Thread }>(file)?.payload;
    return meta ? { ...meta, session_id: meta.session_id ?? meta.id, file } : [];
  });
}

function usageIn(threads: Thread[], isAskedFor: (main: Thread) => boolean): Usage[] {
  return [...groupBy(threads, ({ session_id }) => session_id)].flatMap(([session, own]) => {
    if (!own.some((thread) => thread.id === session && isAskedFor(thread))) return [];
    const read = own.map(readThread);
    return usageOf(
      session,
      read.flatMap(({ responses }) => responses),
      read.flatMap(({ prompts }) => prompts),
    );
  });
}

function readThread({ file, id, session_id, agent_role }: Thread): { responses: Response[]; prompts: Prompt[] } {
  const agent = id === session_id ? MAIN : (agent_role ?? 'agent');
  const responses: Response[] = [];
  const prompts: Prompt[] = [];
  const words = ['"token_usage_record"', '"task_complete"', '"UserMessage"'];
  for (const { type, timestamp: at, payload } of recordsIn<Line>(file, words)) {
    const last = responses.at(-1);
    if (type === 'token_usage_record' && payload.thread_id === id) {
      responses.push({ id: payload.response_id, at, agent, model: payload.model, tokens: tokensIn(payload.usage) });
    } else if (payload.type === 'task_complete' && payload.last_agent_message && last) last.isFinal = true;
    else if (payload.item?.type === 'UserMessage' && agent === MAIN) {
      prompts.push({ at, text: payload.item.content?.map(({ text }) => text).join('\n') ?? '' });
    }
  }
  return { responses, prompts };
}
