// The entry for what every brief needs. It is apart from experiments, which load the whole loop.

export { lessonsFor, withLessons } from './briefing.ts';
export { rememberRetro } from './from-retro.ts';
export type { Entry } from './log.ts';
export { type Selection, type SelectOptions, selectMemory } from './select.ts';
export { type Lesson, Memory } from './store.ts';
export { listMemory, type MemoryBudget, type MemoryList, memoryBudget, pruneMemory, readMemory } from './upkeep.ts';
