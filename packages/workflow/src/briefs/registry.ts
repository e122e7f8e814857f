import { conductor } from './agents/conductor.ts';
import { debuggerBriefing } from './agents/debugger.ts';
import { designChecker, designer } from './agents/designers.ts';
import { distiller } from './agents/distiller.ts';
import { executor } from './agents/executor.ts';
import { general } from './agents/general.ts';
import { mapper } from './agents/mapper.ts';
import { planChecker } from './agents/plan-checker.ts';
import { planner } from './agents/planner.ts';
import { release } from './agents/release.ts';
import { phaseResearcher, projectResearcher } from './agents/researchers.ts';
import { hardener, metaReviewer, reviewer } from './agents/reviewers.ts';
import { roadmapper } from './agents/roadmapper.ts';
import { verifier } from './agents/verifier.ts';
import type { Briefing } from './assignment.ts';

/** How each agent is briefed. */
export const BRIEFINGS: ReadonlyMap<string, Briefing> = new Map([
  // From an idea to a verified phase.
  ['pan-project-researcher', projectResearcher],
  ['pan-roadmapper', roadmapper],
  ['pan-phase-researcher', phaseResearcher],
  ['pan-designer', designer],
  ['pan-design-checker', designChecker],
  ['pan-planner', planner],
  ['pan-plan-checker', planChecker],
  ['pan-executor', executor],
  ['pan-verifier', verifier],
  ['pan-debugger', debuggerBriefing],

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
  ['pan-distiller', distiller],

  // Campaigns and learning.
  ['pan-conductor', conductor],
  ['pan-release', release],
  ['pan-optimizer', general],
  ['pan-experiment-runner', general],
]);
