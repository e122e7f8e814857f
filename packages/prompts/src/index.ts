export { expand, type Vocabulary } from './expand.ts';
export { type Agent, type Capability, type Command, loadPrompts, type Prompts } from './load.ts';
export { AGENT_NAMES, COMMAND_NAMES } from './names.ts';
