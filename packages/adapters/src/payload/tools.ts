import type { Action, FileChange } from '../hook-dialect.ts';
import { needText, textAt } from './fields.ts';

export type ToolReader = (args: unknown) => Action;

/** A host's tools by name. The functions below make a reader from the names of a tool's arguments. */
export type Tools = Record<string, ToolReader>;

export function actionOf(tools: Tools, name: string | undefined, args: unknown): Action | undefined {
  return name !== undefined && Object.hasOwn(tools, name) ? tools[name]?.(args) : undefined;
}

export function shell(command: string, folder?: string): ToolReader {
  return (args) => ({ kind: 'shell', command: needText(args, command), folder: folder && textAt(args, folder) });
}

export function write(path: string, content: string): ToolReader {
  return (args) => changing({ path: needText(args, path), how: 'write', text: textAt(args, content) });
}

export function edit(path: string, before: string, after: string): ToolReader {
  return (args) =>
    changing({ path: needText(args, path), how: 'edit', replaces: textAt(args, before), text: textAt(args, after) });
}

export function patch(text: string): ToolReader {
  return (args) => ({ kind: 'patch', patch: typeof args === 'string' ? args : needText(args, text) });
}

export function changing(...changes: FileChange[]): Action {
  return { kind: 'file', changes };
}
