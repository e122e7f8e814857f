// The entry for what agents read and write. It is apart from the router, which has to start quickly.

export { checkDocument } from '../documents/check.ts';
export { type Form, formFor } from '../documents/form.ts';
export { type Brief, brief, quoted } from './brief.ts';
export { agentPrompt, commandPrompt } from './instructions.ts';
