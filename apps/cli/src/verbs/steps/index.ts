import type { Verb } from '../../verb.ts';
import { clarifyVerbs } from './clarify.ts';
import { debugVerbs } from './debug.ts';
import { documentVerbs } from './documents.ts';
import { quickVerbs } from './quick.ts';
import { standardsVerbs } from './standards.ts';
import { uatVerbs } from './uat.ts';

/** The verbs behind the commands that take work from an idea to the gate. */
export const stepVerbs: Verb[] = [
  ...documentVerbs,
  ...clarifyVerbs,
  ...standardsVerbs,
  ...uatVerbs,
  ...quickVerbs,
  ...debugVerbs,
];
