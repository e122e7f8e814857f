import { basename, dirname, isAbsolute } from 'node:path';
import type { Planning } from '@pan/planning';
import type { Brief, brief } from '@pan/workflow/briefs';
import type { VerbContext } from '../../verb.ts';
import { openLab } from './lab.ts';

type Target = NonNullable<Parameters<typeof brief>[2]>;

/** Briefs are the workflow's, and lessons lie a layer above it, so the two meet here. */
export async function briefFor(
  planning: Planning,
  agent: string,
  target: Target,
  context: VerbContext,
): Promise<Brief> {
  const { withLessons } = await import('@pan/learning/memory');
  return withLessons(planning, await plainBrief(planning, agent, target, context));
}

async function plainBrief(planning: Planning, agent: string, target: Target, context: VerbContext): Promise<Brief> {
  const { about } = target;
  if (agent === 'pan-optimizer') return (await import('@pan/learning')).optimizerBrief(planning, about);
  if (agent !== 'pan-experiment-runner') return (await import('@pan/workflow/briefs')).brief(planning, agent, target);
  const [root, name] = about && isAbsolute(about) ? [dirname(about), basename(about)] : [undefined, about];
  const { runnerBrief, lab } = await openLab({ root }, context);
  return runnerBrief(lab, name);
}
