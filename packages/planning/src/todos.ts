import { basename } from 'node:path/posix';
import { PanError } from '@pan/store';
import { applyEdit, type Edited, today } from './edits/change.ts';
import { slugify } from './names.ts';
import { attempt } from './read.ts';
import { entryText } from './text/entry.ts';
import { parseDocument } from './text/frontmatter.ts';
import type { Planning } from './tree/planning.ts';

export interface Todo {
  file: string;
  path: string;
  title: string;
  area: string;
  created?: string;
}

/** The pending to-dos. One without a title is listed under its file name. */
export function listTodos(planning: Planning, area?: string): Todo[] {
  const folder = `${planning.folder}/todos/pending`;
  return planning.disk
    .list(folder)
    .files.filter((name) => /\.md$/i.test(name))
    .map((file) => {
      const { value } = planning.read(`${folder}/${file}`, parseTodo);
      return {
        file,
        path: `${folder}/${file}`,
        title: value?.title ?? file,
        area: value?.area ?? 'general',
        created: value?.created,
      };
    })
    .filter((todo) => area === undefined || todo.area.toLowerCase() === area.toLowerCase());
}

function parseTodo(text: string, file: string): Partial<Todo> {
  const fields = attempt(file, () => parseDocument(text, file)).value?.fields;
  // Other tools write `title: Fix: the door`, which is not YAML.
  const value = (key: string): string | undefined =>
    fields ? fields.get(key).text : new RegExp(`^${key}: +(["']?)(.+?)\\1$`, 'm').exec(text)?.[2]?.trim();
  return { title: value('title'), area: value('area'), created: value('created') };
}

/** Adding the same to-do again keeps the file, and whatever has been written into it since. */
export async function addTodo(
  planning: Planning,
  todo: { title: string; area?: string },
): Promise<Edited<{ added: boolean; path: string }>> {
  const [title, area] = [entryText(todo.title, 'title'), entryText(todo.area ?? 'general', 'area')];
  return applyEdit<{ added: boolean; path: string }>(planning, () => {
    const same = listTodos(planning).find((other) => other.title === title);
    if (same) return { steps: [], result: { added: false, path: same.path } };
    const file = planning.disk.freeName(
      `${planning.folder}/todos/pending/${today()}-${slugify(title) || 'todo'}`,
      '.md',
    );
    const text = `---\ncreated: ${today()}\ntitle: ${JSON.stringify(title)}\narea: ${JSON.stringify(area)}\n---\n`;
    return { steps: [{ kind: 'write', file, text }], result: { added: true, path: file } };
  });
}

export function completeTodo(planning: Planning, name: string): Promise<Edited<{ completed: true; file: string }>> {
  return applyEdit(planning, () => {
    const todo = listTodos(planning).find(({ file }) => [file, file.slice(0, -'.md'.length)].includes(basename(name)));
    if (!todo)
      throw new PanError('unknown_todo', `There is no pending to-do ${name}.`, { fix: 'See `pan list-todos`.' });
    const done = `${planning.folder}/todos/done`;
    const folder = planning.disk.exists(done) ? done : `${planning.folder}/todos/completed`;
    const to = planning.disk.freeName(`${folder}/${todo.file.slice(0, -'.md'.length)}`, '.md');
    return { steps: [{ kind: 'move', file: todo.path, to }], result: { completed: true, file: todo.file } };
  });
}
