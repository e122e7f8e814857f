import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { appendJsonl, hideFromGit, PanError, parseJsonl, readText, withLock } from '@pan/store';

const FOLDER = 'bus';
const MOST_CHARACTERS = 64_000;

export interface Message {
  ts: string;
  source: string | null;
  payload: unknown;
}

export interface Channel {
  channel: string;
  entries: Message[];
}

/** Leaves a message for the conductor, whose brief shows every channel. */
export async function publish(
  planning: Planning,
  channel: string,
  payload: unknown,
  source?: string,
): Promise<Message> {
  const file = fileOf(planning, channel);
  if (JSON.stringify(payload).length > MOST_CHARACTERS) {
    throw new PanError('too_large', `A message holds at most ${MOST_CHARACTERS} characters.`, {
      fix: 'Write a file, and publish its path.',
    });
  }
  // Under the lock, so that no message falls between a drain's reading and its removing.
  return withLock(hideFromGit(join(planning.dir, FOLDER)), async () => {
    const message = { ts: new Date().toISOString(), source: source ?? null, payload };
    await appendJsonl(file, [message]);
    return message;
  });
}

/** Takes a channel's messages, oldest first. Each goes to one taker. */
export async function drain(planning: Planning, channel: string): Promise<Channel> {
  const file = fileOf(planning, channel);
  return withLock(hideFromGit(join(planning.dir, FOLDER)), async () => {
    const taken = await peek(planning, channel);
    await rm(file, { force: true });
    return taken;
  });
}

export async function peek(planning: Planning, channel: string): Promise<Channel> {
  const { records } = parseJsonl((await readText(fileOf(planning, channel))) ?? '');
  return { channel, entries: records.filter((record) => 'payload' in Object(record)) as Message[] };
}

/** Every channel that has messages waiting. */
export function channels(planning: Planning): Promise<Channel[]> {
  const names = planning.disk.list(`${planning.folder}/${FOLDER}`).files.map((file) => /^(.+)\.jsonl$/.exec(file)?.[1]);
  return Promise.all(names.flatMap((name) => (name && isChannel(name) ? peek(planning, name) : [])));
}

export function messageText({ source, payload }: Message): string {
  return `${source ? `${source}: ` : ''}${typeof payload === 'string' ? payload : JSON.stringify(payload)}`;
}

function isChannel(name: string): boolean {
  return /^\w[\w.-]{0,63}$/.test(name);
}

function fileOf({ dir }: Planning, channel: string): string {
  if (isChannel(channel)) return join(dir, FOLDER, `${channel}.jsonl`);
  throw new PanError('usage', `"${channel}" cannot name a channel.`, {
    fix: 'Use up to 64 letters, digits, dots and hyphens, starting with a letter or a digit.',
  });
}
