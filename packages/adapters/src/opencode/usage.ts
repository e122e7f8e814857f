import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PanError } from '@pan/store';
import { groupBy, MAIN, type Usage } from '@pan/usage';
import type { UsageQuery } from '../host.ts';
import { findProgram, homeOf } from '../installation.ts';
import { hasChanged, isWanted, rootsOf } from '../usage/files.ts';
import { type Response, UNKNOWN_MODEL, usageOf } from '../usage/session.ts';

/** One response. No token is in two of its counts. */
export interface Step {
  id: string;
  reason?: string;
  cost: number;
  tokens: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

export interface Author {
  /** Undefined for the session itself. */
  agent?: string | undefined;
  model?: string | undefined;
}

interface Row extends Author {
  session: string;
  directory: string;
  began: number;
  id: string;
  time: number;
  step: string | null;
  text: string | null;
}

const TIMEOUT_MS = 60_000;

export function responseOf({ id, reason, cost, tokens }: Step, time: number, { agent, model }: Author): Response {
  const { input, output, reasoning, cache } = tokens;
  return {
    id,
    at: new Date(time).toISOString(),
    agent: agent ?? MAIN,
    model: model ?? UNKNOWN_MODEL,
    tokens: { input, output: output + reasoning, cache_read: cache.read, cache_write: cache.write },
    // The host says 0 for a model whose price it does not know.
    usd: cost || undefined,
    isFinal: reason === 'stop',
  };
}

/** The records are in SQLite, which Node 20 cannot read, so the host is asked for them. */
export async function recordedUsage(query: UsageQuery): Promise<Usage[]> {
  const database = join(query.env.XDG_DATA_HOME || join(homeOf(query.env), '.local/share'), 'opencode/opencode.db');
  const program = findProgram({ name: 'opencode' }, query.env);
  if (!program || !hasChanged([database, `${database}-wal`], query)) return [];
  const rows = (await select(program, query)).filter(({ directory, began }) =>
    isWanted(query, directory, new Date(began).toISOString()),
  );
  return [...groupBy(rows, ({ session }) => session)].flatMap(([session, own]) =>
    usageOf(
      session,
      own.flatMap(({ step, id, time, ...author }) =>
        step ? responseOf({ ...JSON.parse(step), id }, time, author) : [],
      ),
      own.flatMap(({ text, time }) => (text ? { at: new Date(time).toISOString(), text } : [])),
    ),
  );
}

async function select(program: string, query: UsageQuery): Promise<Row[]> {
  const { since, changedSince = since, env } = query;
  const inProject = rootsOf(query).map((root) => `instr(directory, '${root.replaceAll("'", "''")}') = 1`);
  const sql = `
    WITH RECURSIVE family(id, root, directory, began, changed) AS (
      SELECT id, id, directory, time_created, time_updated FROM session
        WHERE parent_id IS NULL AND (${inProject.join(' OR ')})
      UNION ALL SELECT s.id, f.root, f.directory, f.began, s.time_updated FROM session s JOIN family f ON s.parent_id = f.id)
    SELECT f.root AS session, f.directory, f.began, p.id, p.time_created AS time,
      iif(f.id = f.root, NULL, m.data ->> 'agent') AS agent,
      (m.data ->> 'providerID') || '/' || (m.data ->> 'modelID') AS model,
      iif(p.data ->> 'type' = 'step-finish', p.data, NULL) AS step, substr(p.data ->> 'text', 1, 3000) AS text
    FROM family f JOIN part p ON p.session_id = f.id JOIN message m ON m.id = p.message_id
    WHERE f.root IN (SELECT root FROM family WHERE changed >= ${Date.parse(changedSince ?? '') || 0})
      AND m.data ->> '$.time.created' >= f.began
      AND (p.data ->> 'type' = 'step-finish' OR (f.id = f.root AND m.data ->> 'role' = 'user' AND p.data ->> 'type' = 'text'))
    ORDER BY p.time_created`;
  try {
    const options = { env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 };
    const asked = promisify(execFile)(program, ['db', sql.replace(/\s+/g, ' '), '--format=json', '--pure'], options);
    asked.child.stdin?.end();
    return JSON.parse((await asked).stdout);
  } catch (cause) {
    const said = (cause as { stderr?: string }).stderr?.trim() || (cause as Error).message.slice(0, 200);
    throw new PanError('usage_unreadable', `OpenCode did not give its records: ${said}`, {
      fix: 'See that `opencode db path` works.',
      cause,
    });
  }
}
