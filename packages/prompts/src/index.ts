export { expand, fill, type Vocabulary } from './expand.ts';
export { agentNames, commandNames } from './files.ts';
export { loadPrompts } from './load.ts';
export type { Agent, Capability, Command, Prompts } from './prompt.ts';
