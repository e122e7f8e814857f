import { PanError } from '@pan/store';

/** What is known about the work that an agent is about to get. */
export interface Task {
  /** 1 for the first try. */
  attempt?: number;
  /** In tokens. */
  context_estimate?: number;
  needs_thinking?: boolean;
  cache_warm?: boolean;
  file_count?: number;
  wave_count?: number;
  requirement_count?: number;
  is_architectural?: boolean;
  phase?: string;
}

const COUNTS = ['attempt', 'context_estimate', 'file_count', 'wave_count', 'requirement_count'];
const SWITCHES = ['needs_thinking', 'cache_warm', 'is_architectural'];
const PHASE = ['phase', 'phase_num'];

/** Reads a task from JSON. Keys may be in snake case or camel case. */
export function parseTask(json: string): Task {
  let given: unknown;
  try {
    given = JSON.parse(json);
  } catch (error) {
    throw invalid(`is not valid JSON: ${(error as Error).message}`);
  }
  if (typeof given !== 'object' || given === null || Array.isArray(given)) throw invalid('is not a JSON object');
  return Object.fromEntries(
    Object.entries(given)
      .filter(([, value]) => value !== null)
      .map(([key, value]) => entryOf(key, value)),
  );
}

function entryOf(typed: string, value: unknown): [string, unknown] {
  const key = typed.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const wrong = (wanted: string): PanError => invalid(`gives ${typed} as ${JSON.stringify(value)}, not as ${wanted}`);
  if (PHASE.includes(key)) return ['phase', String(value)];
  if (COUNTS.includes(key)) {
    if (typeof value !== 'number' || value < 0) throw wrong('a count');
  } else if (SWITCHES.includes(key)) {
    if (typeof value !== 'boolean') throw wrong('true or false');
  } else throw invalid(`has the unknown key "${typed}"`);
  return [key, value];
}

function invalid(fault: string): PanError {
  return new PanError('usage', `The metadata ${fault}.`, {
    fix: `Give an object such as {"attempt":2}. Its keys are ${[...COUNTS, ...SWITCHES].join(', ')} and phase.`,
  });
}
