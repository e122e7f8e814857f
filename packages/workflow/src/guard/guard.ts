import { dirname, resolve } from 'node:path';
import type { Action, HookFiles } from '@pan/adapters/hooks';
import { type Location, locate } from '@pan/planning/locate';
import { realPathOf } from '@pan/store';
import { ownName } from '../agent-name.ts';
import { collectEffects, type Effects } from './effects.ts';
import type { Rule, Scene } from './rule.ts';
import { hookSettings } from './rules/hook-settings.ts';
import { judgesOnlyReport } from './rules/judges.ts';
import { personOnly } from './rules/person-only.ts';
import { plannedTests } from './rules/planned-tests.ts';
import { endsAtConfirmation, publishing } from './rules/publishing.ts';
import { records } from './rules/records.ts';
import { secrets } from './rules/secrets.ts';
import { targetsOf } from './target.ts';

export interface GuardOptions {
  cwd: string;
  /** The agent that acts, if the host says. */
  agent?: string;
  planningDir?: string;
  /** The user's home, where global installations are. */
  home?: string;
  hookFiles: readonly HookFiles[];
}

export interface Verdict {
  /** Why the action may not go ahead, and what to do instead. */
  denial?: string;
  /** What kept a check from being made. That denies nothing, and lifts no other check's denial. */
  faults: unknown[];
}

const MAX_CHANGES = 10_000;

const RULES: Rule[] = [records, hookSettings, secrets, judgesOnlyReport, plannedTests];

/** Judges what an agent is about to do. Outside a planned project, everything is allowed. */
export async function guard(action: Action, options: GuardOptions): Promise<Verdict> {
  const faults: unknown[] = [];
  const here = locate(options.cwd, options.planningDir);
  // A session can reach into a project from outside, as from the root of a monorepo.
  if (!here && action.kind === 'shell' && !/\bpan\b|\.planning/.test(action.command)) return { faults };

  const effects: Effects = { changes: [], calls: [], toolCalls: [] };
  const agent = here && ownName(options.agent);
  await collectEffects(action, options.cwd, effects, endsAtConfirmation(agent)).catch((fault) => faults.push(fault));
  if (effects.changes.length > MAX_CHANGES) faults.push(new RangeError('The call makes more than 10,000 changes.'));

  for (const call of effects.toolCalls) {
    const denial = publishing(call, agent);
    if (denial) return { denial, faults };
  }
  for (const call of effects.calls) {
    const named = /(?:^|\0)--cwd[=\0]([^\0]*)/.exec(call.args.join('\0'))?.[1];
    const denial = personOnly(call);
    if (denial && (here ?? locate(resolve(call.cwd ?? options.cwd, named ?? '.')))) return { denial, faults };
  }
  const sceneHere = here && effects.changes.length > 0 ? sceneIn(here, options) : undefined;
  for (const target of targetsOf(effects.changes.slice(0, MAX_CHANGES))) {
    const project = here ?? locate(dirname(target.path));
    if (!project) continue;
    const scene = sceneHere ?? sceneIn(project, options);
    for (const rule of RULES) {
      try {
        const denial = await rule(target, scene);
        if (denial) return { denial, faults };
      } catch (fault) {
        faults.push(fault);
      }
    }
  }
  return { faults };
}

function sceneIn({ root, dir }: Location, options: GuardOptions): Scene {
  return { ...options, root: realPathOf(root), dir: realPathOf(dir), agent: ownName(options.agent) };
}
