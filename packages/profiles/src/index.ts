export { AGENTS, type Effort, PROFILES, type Profile, type Tier } from './agents.ts';
export type { Provider } from './providers.ts';
export { type ModelRequest, type Resolution, resolveModel } from './resolve.ts';
export { parseTask, type Task } from './task.ts';
