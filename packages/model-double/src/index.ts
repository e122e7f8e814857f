export type { Conversation, Round, ToolResult } from './conversation.ts';
export type { Scene, Script, Step } from './script.ts';
export { type ScriptOptions, scripted } from './scripted.ts';
export { type DoubleOptions, type Exchange, type ModelDouble, startDouble } from './server.ts';
export type { Source } from './source.ts';
export { distinctUsage, sumUsage, type Usage } from './usage.ts';
