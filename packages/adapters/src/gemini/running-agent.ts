import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Delegation } from '../hook-dialect.ts';
import { delegationIn } from '../payload/fields.ts';

const TAIL_BYTES = 128 * 1024;
const ENDED = ['success', 'error', 'cancelled'];

interface ToolCall {
  name: string;
  status: string;
  args: unknown;
}

/**
 * The host's payloads name no agent. But while the session's transcript shows it waiting for one kind of agent and
 * nothing else, whatever happens is that agent's doing.
 */
export function runningAgent(transcript: string | undefined): Delegation | undefined {
  const waiting = lastToolCalls(transcript ?? '')
    .filter(({ status }) => !ENDED.includes(status))
    .map(({ name, args }) => (name === 'invoke_agent' ? delegationIn(args, 'agent_name', 'prompt') : undefined));
  const [first] = waiting;
  return waiting.every((other) => other?.agent === first?.agent) ? first : undefined;
}

/** None if the session has been spoken to since, as after it was killed and resumed. */
function lastToolCalls(transcript: string): ToolCall[] {
  try {
    const lines = tailOf(transcript).split('\n');
    return JSON.parse(lines.findLast((line) => line.startsWith('{"id":')) ?? '').toolCalls ?? [];
  } catch {
    // With no transcript, the rules that need no name still apply.
    return [];
  }
}

function tailOf(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    const tail = Buffer.allocUnsafe(TAIL_BYTES);
    const length = readSync(descriptor, tail, 0, TAIL_BYTES, Math.max(0, fstatSync(descriptor).size - TAIL_BYTES));
    return tail.toString('utf8', 0, length);
  } finally {
    closeSync(descriptor);
  }
}
