import { resolve } from 'node:path';
import { type HookCall, hookDialects } from '@pan/adapters/hooks';
import { locate } from '@pan/workflow/guard';
import { EVENTS, type HookProcess } from './events.ts';

export interface HookOutcome {
  stdout: string;
  stderr?: string;
  exitCode: number;
}

/** Answers one call of a host. Nothing that goes wrong in here stops the agent: Copilot takes a crash for a denial. */
export async function runHook(args: string[], process: HookProcess): Promise<HookOutcome> {
  const words = args.flatMap((arg) => arg.split('='));
  const [, host = ''] = words.includes('--host') ? words.splice(words.indexOf('--host'), 2) : [];
  const [event = ''] = words;
  const [answer, dialect] = [EVENTS.get(event), hookDialects.get(host)];
  if (!answer || !dialect) {
    // Not 2, which every host takes for a denial: a mistyped hook would then block every command.
    const [events, hosts] = [EVENTS, hookDialects].map((table) => [...table.keys()].join('|'));
    return { stdout: '', stderr: `Usage: pan-hook <${events}> --host <${hosts}> < payload.json\n`, exitCode: 1 };
  }

  const faults: unknown[] = [];
  let call: HookCall = {};
  let stdout = '';
  try {
    const payload = JSON.parse(process.readInput().trim());
    if (payload?.constructor !== Object) throw new TypeError('The payload is not a JSON object.');
    call = dialect.read(payload);
    const [cwd, planningDir] = [resolve(process.cwd, call.cwd ?? '.'), process.env.PAN_PLANNING_DIR || undefined];
    const project = locate(cwd, planningDir);
    const reply = await answer({ ...process, cwd, planningDir, project, host, call, dialect, faults });
    stdout = typeof reply === 'object' ? JSON.stringify(reply) : (reply ?? '');
  } catch (fault) {
    faults.push(fault);
  }
  if (faults.length === 0) return { stdout, exitCode: 0 };
  const { logFaults } = await import('./notebook.ts');
  return {
    stdout,
    stderr: logFaults(call.cwd ?? process.cwd, process.env, `${event} --host ${host}`, faults),
    exitCode: 0,
  };
}
