import { defineVerb, type Verb } from '../../verb.ts';
import { columns } from '../text.ts';
import { toEdit, toShow } from './open.ts';

const list = defineVerb({
  name: 'list-todos',
  summary: 'List the pending to-dos',
  args: { area: { summary: 'Only this area', arity: 'optional' } },
  readOnly: true,
  async run({ area }, context) {
    const { planning, listTodos } = await toShow(context);
    const todos = listTodos(planning, area);
    return { count: todos.length, todos };
  },
  text: ({ todos }) => columns(todos.map(({ title, area, file }) => [title, area, file])) || 'Nothing is pending.',
});

const add = defineVerb({
  name: 'todo add',
  summary: 'Note something for later',
  args: { title: { summary: 'What to do', arity: 'rest' } },
  flags: { area: { type: 'string', value: 'NAME', summary: 'The part of the project that it concerns' } },
  async run({ title, area }, context) {
    const { planning, addTodo } = await toEdit(context);
    return addTodo(planning, { title: title.join(' '), area });
  },
  text: ({ added, path }) => (added ? `Added ${path}.` : `It is pending already, in ${path}.`),
});

const complete = defineVerb({
  name: 'todo complete',
  summary: 'Move a to-do to the finished ones',
  args: { file: { summary: "The to-do's file name" } },
  async run({ file }, context) {
    const { planning, completeTodo } = await toEdit(context);
    return completeTodo(planning, file);
  },
  text: ({ file }) => `Completed ${file}.`,
});

export const todoVerbs: Verb[] = [list, add, complete];
