import { type HookCall, type HookDialect, hookDialects } from '@pan/adapters/hooks';
import type { TraceEvent } from '@pan/learning/trace';
import { guard, type Location, ownName } from '@pan/workflow/guard';
import { actorOf } from './actor.ts';

export interface HookProcess {
  cwd: string;
  env: Record<string, string | undefined>;
  readInput(): string;
  /** The file that runs `pan`, which need not be on the agent's PATH. */
  pan?: string;
}

export interface Occasion extends HookProcess {
  host: string;
  /** Undefined outside a planned project. */
  project: Location | undefined;
  planningDir: string | undefined;
  call: HookCall;
  dialect: HookDialect;
  /** Takes what went wrong, for the log. */
  faults: unknown[];
}

/** A reply for the host, a line of text, or nothing. */
export type Answer = (occasion: Occasion) => Promise<object | string | undefined>;

export const EVENTS = new Map<string, Answer>([
  ['pre-tool', preTool],
  ['pre-model', preModel],
  ['session-start', inProject('start')],
  ['stop', inProject('stop')],
  ['subagent-stop', inProject('subagentStop')],
  ['statusline', inProject('status')],
]);

async function preTool(occasion: Occasion): Promise<object | undefined> {
  const { call, cwd, env, planningDir } = occasion;
  if (!call.action) {
    const pastCaps = await armyDenial(occasion);
    return pastCaps ? deny(pastCaps, occasion) : preModel(occasion);
  }
  const { denial, faults } = await guard(call.action, {
    cwd,
    agent: actorOf(occasion),
    planningDir,
    home: env.HOME ?? env.USERPROFILE,
    hookFiles: [...hookDialects.values()].map(({ files }) => files),
  });
  occasion.faults.push(...faults);
  return denial ? deny(denial, occasion) : undefined;
}

async function deny(reason: string, occasion: Occasion): Promise<object> {
  await traced(occasion, 'denied', reason);
  return occasion.dialect.deny(withLauncher(reason, occasion));
}

/** Only rare events in planned projects come this far. A trace that cannot be written changes no answer. */
export async function traced(occasion: Occasion, type: TraceEvent['type'], why?: string): Promise<void> {
  try {
    const { project } = occasion;
    if (project) (await import('./trace.ts')).traceCall(project.dir, occasion, { type, why });
  } catch (fault) {
    occasion.faults.push(fault);
  }
}

async function armyDenial(occasion: Occasion): Promise<string | undefined> {
  const by = ownName(actorOf(occasion)) ?? '';
  if (!by.startsWith('pan-') || !occasion.project) return undefined;
  return (await import('./army.ts')).denialFor(by, occasion);
}

async function preModel(occasion: Occasion): Promise<object | undefined> {
  const { call, project } = occasion;
  if (!call.delegation?.agent.startsWith('pan-') || !project) return undefined;
  // Without its tool's input, this is one more request of an agent that is already at work.
  if (call.delegation.input) await traced(occasion, 'started');
  return (await import('./model.ts')).assignModel(occasion, call.delegation);
}

function inProject(name: keyof typeof import('./session.ts')): Answer {
  return async (occasion) => occasion.project && (await import('./session.ts'))[name](occasion);
}

export function withLauncher(text: string, { pan }: HookProcess): string {
  return pan && text.includes('`pan ') ? `${text}\nRun \`pan\` as: node '${pan.replaceAll("'", "'\\''")}'` : text;
}
