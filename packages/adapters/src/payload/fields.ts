import type { Delegation, HookCall } from '../hook-dialect.ts';

export function valueAt(root: unknown, ...path: string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

export function textAt(root: unknown, ...path: string[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function needText(args: unknown, key: string): string {
  const text = textAt(args, key);
  if (text === undefined) throw new TypeError(`The tool's arguments have no text under "${key}".`);
  return text;
}

/** Reads the arguments of a tool that starts an agent. `unnamed` is the one that it starts by default. */
export function delegationIn(
  input: unknown,
  agentKey: string,
  taskKey: string,
  unnamed?: string,
): Delegation | undefined {
  const agent = textAt(input, agentKey) ?? unnamed;
  return agent === undefined ? undefined : { agent, task: textAt(input, taskKey) ?? '', input: input as object };
}

/** The fields that Claude Code introduced and most hosts share. */
export function commonFields(payload: unknown): HookCall {
  return {
    cwd: textAt(payload, 'cwd'),
    session: textAt(payload, 'session_id'),
    agent: textAt(payload, 'agent_type'),
    said: textAt(payload, 'last_assistant_message'),
    wasBlocked: valueAt(payload, 'stop_hook_active') === true,
  };
}
