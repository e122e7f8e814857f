import { mkdirSync } from 'node:fs';
import { PanError } from '@pan/store';
import { applyEdit, type Edited, rewrite, today } from './edits/change.ts';
import { slugify } from './names.ts';
import { entryText } from './text/entry.ts';
import { type KeptTable, putRow, rowsOf } from './text/rows.ts';
import type { Planning } from './tree/planning.ts';

/** Work outside the roadmap. Its files may not exist yet. */
export interface QuickTask {
  number: string;
  directory: string;
  plan: string;
  summary: string;
  verification: string;
}

const COMPLETED: KeptTable = {
  title: 'Quick Tasks Completed',
  headers: ['#', 'Description', 'Date', 'Commit', 'Status', 'Directory'],
};

export function nextQuickTask(planning: Planning, description: string): QuickTask {
  return taskIn(planning, `${lastNumber(planning) + 1}-${slugify(description) || 'task'}`);
}

/** Takes the next number, by making its folder. */
export function addQuickTask(planning: Planning, description: string): Promise<QuickTask> {
  return applyEdit(planning, () => {
    const task = nextQuickTask(planning, entryText(description, 'description'));
    mkdirSync(planning.disk.path(task.directory), { recursive: true });
    return { steps: [], result: task };
  });
}

export function quickTasks(planning: Planning): QuickTask[] {
  return foldersOf(planning).map((name) => taskIn(planning, name));
}

export function quickTask(planning: Planning, number: string): QuickTask {
  const name = foldersOf(planning).find((folder) => Number.parseInt(folder, 10) === Number.parseInt(number, 10));
  if (name) return taskIn(planning, name);
  throw new PanError('unknown_task', `There is no quick task ${number}.`, {
    fix: 'Begin one with `pan quick start "<description>"`, which gives its number.',
  });
}

/** The newest task, unless the state file lists it as completed. */
export function openQuickTask(planning: Planning): QuickTask | undefined {
  const name = foldersOf(planning).find((folder) => folder.startsWith(`${lastNumber(planning)}-`));
  if (name === undefined) return undefined;
  const [task, state] = [taskIn(planning, name), planning.file('state')];
  const completed = state === undefined ? [] : rowsOf(planning.disk.read(state), state, COMPLETED);
  return completed.some(([number]) => number === task.number) ? undefined : task;
}

/** Lists a task in the state file, if the project has one. */
export function recordQuickTask(
  planning: Planning,
  { number, directory }: QuickTask,
  { description, commit, status }: { description: string; commit: string; status: string },
): Promise<Edited<object>> {
  const cells = [number, description, today(), commit, status, directory];
  return applyEdit(planning, () => ({
    steps: rewrite(planning, 'state', (text, file) => putRow(text, file, COMPLETED, cells)),
    result: {},
  }));
}

function lastNumber(planning: Planning): number {
  // GSD names quick tasks after the date, which is no running number.
  return Math.max(0, ...foldersOf(planning).map((name) => Number(/^(\d{1,5})-/.exec(name)?.[1] ?? 0)));
}

function foldersOf({ disk, folder }: Planning): string[] {
  return disk.list(`${folder}/quick`).folders;
}

function taskIn(planning: Planning, name: string): QuickTask {
  const [number = ''] = name.split('-');
  const directory = `${planning.folder}/quick/${name}`;
  const file = (kind: string): string => {
    const found = planning.disk.list(directory).files.find((other) => other.toLowerCase().endsWith(`${kind}.md`));
    return `${directory}/${found ?? `${number}-${planning.documentName(kind)}`}`;
  };
  return { number, directory, plan: file('plan'), summary: file('summary'), verification: file('verification') };
}
