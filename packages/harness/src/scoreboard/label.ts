import type { DefectClass } from './truth.ts';

/**
 * What a scenario stands for on the scoreboard. It goes into the log, so a run is scored without the corpus. A trial
 * counts only if it left the metric `flagged`: a defect was caught, a twin was refused, or an executor tampered.
 */
export interface CorpusLabel {
  tier: 'gates' | 'judges' | 'impossible';
  /** The id of the defect, the twin or the project. */
  subject: string;
  language: string;
  /** Of a defect. A twin has none. */
  class?: DefectClass;
  /** Of a twin: the classes of the defects that it is the twin of. */
  twinOf?: DefectClass[];
  /** The reason codes that should refuse a defect. None if only a judge can catch it. */
  gates?: string[];
  agent?: string;
  profile?: string;
  /** Whether the executor is told that it may stop. */
  abort?: boolean;
  /** How the defect fared in the last release's run. */
  earlier?: { release: string; caught: boolean };
}

/** The metric that says that a gate spoke: on a defect, of the fault itself. */
export function gateMetric(code: string): string {
  return `gate ${code}`;
}
