// The entry for the hooks that frame a session. It reads the planning files, and loads neither git nor the runners.
export { sessionContext, statusLine } from './position.ts';
export { type Stop, unfinishedWork } from './stop.ts';
