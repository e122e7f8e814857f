import { hash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repo } from '@pan/repo';
import { readText, withLock, writeAtomic } from '@pan/store';
import { Refusal } from './refusal.ts';

const LIFETIME_MS = 24 * 3_600_000;
const CODE = /^(?:merge|tag|rollback)-[\da-f]{6}-[\da-f]{6}$/;

/** What is to happen to the target branch, in commits that cannot move. */
export type Action = { target: string; target_commit: string } & (
  | { action: 'merge'; branch: string; commit: string; squash: boolean }
  | { action: 'tag'; tag: string }
  /** Undoes the change from `before` to `after`. */
  | { action: 'rollback'; before: string; after: string }
);

/** It holds no verdict. An agent can write this file, so confirming asks the gate again. */
export type Request = Action & { code: string; expires_at: string };

/** The requests that wait for a person. They are kept in git's folder, which all working trees share. */
export class Requests {
  readonly #folder: string;

  constructor(repo: Repo) {
    this.#folder = join(repo.commonDir, 'pan', 'requests');
  }

  async add(action: Action): Promise<Request> {
    const expires_at = new Date(Date.now() + LIFETIME_MS).toISOString();
    const text = JSON.stringify({ ...action, expires_at, salt: randomBytes(8).toString('hex') });
    const code = `${action.action}-${digestOf(text)}`;
    await writeAtomic(this.#file(code), text);
    return { ...action, expires_at, code };
  }

  /** Refuses a code that is wrong, used or expired. */
  async find(typed: string): Promise<Request> {
    const code = typed.trim().toLowerCase();
    const again = 'Make the request again.';
    const isCode = CODE.test(code);
    if (isCode && existsSync(this.#file(code, 'used')))
      throw new Refusal('code_used', `The code ${code} has been used.`, 'A code works once. Make a new request.');
    const text = isCode ? await readText(this.#file(code)) : undefined;
    if (text === undefined)
      throw new Refusal('code_wrong', `No request has the code "${typed}".`, '`pan merge list` shows those that wait.');
    const { salt: _, ...request } = code.endsWith(digestOf(text)) ? JSON.parse(text) : { salt: '' };
    if (!code.startsWith(`${request.action}-`))
      throw new Refusal('request_edited', `The request ${code} was edited after it was made.`, again);
    if (!(Date.parse(request.expires_at) > Date.now()))
      throw new Refusal('code_expired', `The code ${code} expired at ${request.expires_at}.`, again);
    return { ...request, code };
  }

  /** Those whose code is still good, oldest first. */
  async waiting(): Promise<Request[]> {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    const codes = names.filter((name) => name.endsWith('.json')).map((name) => name.replace('.json', ''));
    const found = await Promise.all(codes.map((code) => this.find(code).catch(() => [])));
    return found.flat().sort((a, b) => a.expires_at.localeCompare(b.expires_at));
  }

  withdraw({ code }: Request): Promise<void> {
    return rm(this.#file(code), { force: true });
  }

  /** Runs `work` for one confirmer at a time. The code is spent only if it succeeds. */
  spend<T>(code: string, work: () => Promise<T>): Promise<T> {
    mkdirSync(this.#folder, { recursive: true });
    return withLock(this.#folder, async () => {
      await this.find(code);
      const result = await work();
      await rename(this.#file(code), this.#file(code, 'used'));
      return result;
    });
  }

  #file(code: string, ending = 'json'): string {
    return join(this.#folder, `${code}.${ending}`);
  }
}

/** A code is the action and this, so the one that a person was shown can come to mean nothing else. */
function digestOf(text: string): string {
  const digits = hash('sha256', text);
  return `${digits.slice(0, 6)}-${digits.slice(6, 12)}`;
}

export function summaryOf(action: Action): string {
  const short = (commit: string): string => commit.slice(0, 7);
  const target = `${action.target} (${short(action.target_commit)})`;
  if (action.action === 'tag') return `Tag ${target} as ${action.tag}`;
  if (action.action === 'rollback') return `Revert ${short(action.before)}..${short(action.after)} on ${target}`;
  return `${action.squash ? 'Squash' : 'Merge'} ${action.branch} (${short(action.commit)}) into ${target}`;
}
