import type { Verb } from '../../verb.ts';
import { codebaseVerbs } from './codebase.ts';
import { handoffVerbs } from './handoff.ts';
import { knowledgeVerbs } from './knowledge.ts';
import { milestoneAudit, retro } from './looking-back.ts';
import { previewVerbs } from './preview.ts';
import { whatIfVerbs } from './what-if.ts';

/** The verbs around the phases. */
export const aroundVerbs: Verb[] = [
  milestoneAudit,
  ...handoffVerbs,
  ...previewVerbs,
  ...whatIfVerbs,
  ...knowledgeVerbs,
  retro,
  ...codebaseVerbs,
];
