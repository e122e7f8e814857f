import { Planning } from '@pan/planning';
import { sessionContext, statusLine, unfinishedWork } from '@pan/workflow/session';
import { type Answer, type Occasion, traced, withLauncher } from './events.ts';
import { isFirstTime } from './notebook.ts';

export const start: Answer = async (occasion) => {
  const text = await sessionContext(planningOf(occasion)).catch((fault) => {
    occasion.faults.push(fault);
    return 'This project is planned with PAN, but a planning file cannot be read. `pan health` says which.';
  });
  return occasion.dialect.addContext(withLauncher(text, occasion));
};

// Copilot reports a subagent's end as a stop too, and compaction in Claude Code is a subagent without a name.
export const stop: Answer = async (occasion) => (occasion.call.agent ? undefined : holdBack(occasion));
export const subagentStop: Answer = async (occasion) => {
  if (!occasion.call.agent) return undefined;
  const block = await holdBack(occasion);
  if (!block) await traced(occasion, 'ended');
  return block;
};

export const status: Answer = async (occasion) => {
  const { model, contextPercent } = occasion.call;
  const context = contextPercent !== undefined && `context ${Math.round(contextPercent)}%`;
  return [model, `PAN ${await statusLine(planningOf(occasion))}`, context].filter(Boolean).join(' | ');
};

/** Never twice in a row, and once for each reason in a session: some hosts set no limit of their own. */
async function holdBack(occasion: Occasion): Promise<object | undefined> {
  const { call, env, dialect } = occasion;
  if (call.wasBlocked) return undefined;
  const planning = planningOf(occasion);
  const unattended = Boolean(env.PAN_UNATTENDED);
  const reason = await unfinishedWork(planning, { agent: call.agent || undefined, said: call.said, unattended });
  if (!reason || !isFirstTime(planning.root, env, [call.session, reason])) return undefined;
  await traced(occasion, 'blocked', reason);
  return dialect.block(withLauncher(reason, occasion));
}

function planningOf({ cwd, planningDir }: Occasion): Planning {
  return Planning.open(cwd, { planningDir, cache: true });
}
