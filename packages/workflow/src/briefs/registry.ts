import { conductor } from './agents/conductor.ts';
import { executor } from './agents/executor.ts';
import { general } from './agents/general.ts';
import { mapper } from './agents/mapper.ts';
import { planner } from './agents/planner.ts';
import { release } from './agents/release.ts';
import { hardener, metaReviewer, reviewer } from './agents/reviewers.ts';
import { verifier } from './agents/verifier.ts';
import type { Briefing } from './assignment.ts';

/** How each agent is briefed. */
export const BRIEFINGS: ReadonlyMap<string, Briefing> = new Map([
  // From an idea to a verified phase.
  ['pan-project-researcher', general],
  ['pan-roadmapper', general],
  ['pan-phase-researcher', general],
  ['pan-designer', general],
  ['pan-design-checker', general],
  ['pan-planner', planner],
  ['pan-plan-checker', general],
  ['pan-executor', executor],
  ['pan-verifier', verifier],
  ['pan-debugger', general],

  // Review.
  ['pan-reviewer', reviewer],
  ['pan-hardener', hardener],
  ['pan-meta-reviewer', metaReviewer],

  // Around the phases.
  ['pan-document_code', mapper],
  ['pan-integration-checker', general],
  ['pan-previewer', general],
  ['pan-knowledge', general],
  ['pan-counterfactual', general],
  ['pan-distiller', general],

  // Campaigns and learning.
  ['pan-conductor', conductor],
  ['pan-release', release],
  ['pan-optimizer', general],
  ['pan-experiment-runner', general],
]);
