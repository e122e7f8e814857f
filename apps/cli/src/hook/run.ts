import { parseArgs } from 'node:util';
import { type HookReply, hookDialects } from '@pan/adapters/hooks';
import { denialFor } from './person-only.ts';

export interface HookOutcome extends HookReply {
  stderr?: string;
}

const ALLOW: HookOutcome = { stdout: '', exitCode: 0 };

export function runHook(args: string[], readPayload: () => string): HookOutcome {
  const { positionals, values } = parseArgs({ args, options: { host: { type: 'string' } }, strict: false });
  const dialect = hookDialects.get(String(values.host));
  if (positionals[0] !== 'pre-tool' || !dialect) {
    // Not 2, which hosts take for a denial: a mistyped hook would then block every command.
    const hosts = [...hookDialects.keys()].join('|');
    return { stdout: '', stderr: `Usage: pan-hook pre-tool --host <${hosts}> < payload.json\n`, exitCode: 1 };
  }

  let payload: unknown;
  try {
    payload = JSON.parse(readPayload().trim());
  } catch (error) {
    return { ...ALLOW, stderr: `pan-hook allowed a call whose payload it could not read: ${error}\n` };
  }
  const action = dialect.readAction(payload);
  const denial = action && denialFor(action.command);
  return denial ? dialect.deny(denial) : ALLOW;
}
