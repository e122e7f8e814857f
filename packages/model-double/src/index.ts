export type { Conversation, Scene, Script, Step, ToolResult } from './script.ts';
export { type Exchange, type ModelDouble, startDouble } from './server.ts';
