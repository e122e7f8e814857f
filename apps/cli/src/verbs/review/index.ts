import type { Verb } from '../../verb.ts';
import { findingsDebt, findingsList, findingsShow, findingsSuppressions } from './read.ts';
import { findingsRecord, findingsRestore } from './record.ts';
import { reviewRun, reviewScope, reviewTally } from './review.ts';
import { findingsDispose, findingsProve } from './settle.ts';

export const reviewVerbs: readonly Verb[] = [
  reviewScope,
  reviewRun,
  reviewTally,
  findingsRecord,
  findingsList,
  findingsShow,
  findingsDispose,
  findingsProve,
  findingsDebt,
  findingsSuppressions,
  findingsRestore,
];
