export { type Audit, auditMilestone } from '../audit/audit.ts';
export { writeAudit } from '../audit/write.ts';
export { type Conversation, discuss } from './conversation.ts';
export { lessonsIn } from './lessons.ts';
export type { Passage } from './passages.ts';
export { type Retrieval, retrieve } from './retrieve.ts';
export { type Retro, retrospect } from './retro.ts';
