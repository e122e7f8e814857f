import type { Gate } from '@pan/gates';
import type { Tree } from '@pan/repo';
import type { Item } from '@pan/workflow/focus';
import type { Estate } from '../../estate.ts';
import type { Reach } from '../../rails/scope.ts';
import type { Workshop } from '../workshop.ts';

/** Where and how a lane looks for work. */
export interface Search {
  estate: Estate;
  shop: Workshop;
  tree: Tree;
  /** Whether work on a file is wanted this time. */
  wants(path: string): boolean;
  seed: number;
  signal: AbortSignal;
  progress(line: string): void;
}

/** Plain data, so that a run that was cut short can go on with it. */
export interface Task extends Item {
  /** What the lane's own gate has to know: a function's name, a scenario's id or a variant's path. */
  subject?: string;
  host?: string | undefined;
}

export interface Lane {
  name: string;
  /** The subject of its commit. */
  headline(task: Task): string;
  /** Code finds the work, never a model. The best comes first. */
  find(search: Search): Promise<Task[]>;
  /**
   * What code changes before the agent starts, in words for the commit. The agent's work is judged from there, so this may
   * write to the evaluator and the agent still may not.
   */
  prepare?(task: Task, shop: Workshop): Promise<string[]>;
  reach(task: Task): Reach;
  /** Beside the item's own proof, the usual gates, the scope check and the canaries. */
  gates(task: Task, shop: Workshop): Gate[];
}
