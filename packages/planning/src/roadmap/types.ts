import type { MilestoneStatus } from './status-words.ts';

export interface Milestone {
  /** `v1.2` */
  version: string;
  name: string;
  status?: MilestoneStatus;
  line: number;
}

/** Where a row of the progress table keeps each fact. */
export interface ProgressColumns {
  phase: number;
  name?: number;
  milestone?: number;
  plans?: number;
  status?: number;
  completed?: number;
}

export interface RoadmapPhase {
  /** Normalised: `3.1`. */
  id: string;
  /** As the roadmap spells it: `03.1`. */
  number: string;
  name: string;
  /** `open`: part of the open milestone, ticked or not. `backlog`: parked, or part of a later milestone. */
  standing: 'open' | 'shipped' | 'backlog';
  milestone?: string;
  /** The roadmap marks the phase as complete. */
  ticked: boolean;
  goal?: string;
  dependsOn?: string;
  criteria: string[];
  requirements: string[];
  /** The phase's part of the roadmap, as written. */
  section: string;
  /** The heading, or else the first line that names the phase. */
  line: number;
  /** The lines that edits touch. */
  places: {
    sections: { from: number; to: number }[];
    checklist: { from: number; to: number }[];
    rows: { line: number; columns: ProgressColumns }[];
    plansLabel?: number;
    statusLabel?: number;
    planLines: { line: number; planId: string }[];
  };
}

export interface Roadmap {
  file: string;
  milestones: Milestone[];
  /** The open milestone, if the roadmap names one. */
  milestone?: Milestone;
  /** Every phase, in the order of work. */
  phases: RoadmapPhase[];
}
