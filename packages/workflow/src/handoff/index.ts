export { openProject } from '../open.ts';
export { type Handoff, type Paused, pause } from './pause.ts';
export { type Resumption, resume } from './resume.ts';
