// The entry for a process that runs before every tool call. Parsers and git load only when a decision needs them.

export { asideFolder, type Location, locate } from '@pan/planning/locate';
export { ownName } from '../agent-name.ts';
export { type GuardOptions, guard, type Verdict } from './guard.ts';
