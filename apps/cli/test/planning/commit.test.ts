import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { kiln } from './project.ts';

const commit = (project, ...args) => panJson(project.root, ['commit', 'Plan', ...args]);
const committed = (project) => project.git('show', '--name-only', '--format=');

test('commits the planning folder, and leaves what the user staged', async () => {
  const project = kiln().write({ '.planning/STATE.md': 'new', '.planning/.pan-journal': '', 'src/clay.js': 'staged' });
  project.git('add', 'src');
  expect((await commit(project)).json).toMatchObject({ committed: true, hash: project.git('rev-parse', 'HEAD') });
  expect(committed(project)).toBe('.planning/STATE.md');
  expect(project.git('diff', '--cached', '--name-only')).toBe('src/clay.js');
});

test('commits only the named files', async () => {
  const project = kiln().write({ '.planning/STATE.md': 'new', '.planning/a.md': '', '.planning/b.md': '' });
  await commit(project, '--files', '.planning/a.md', '.planning/b.md');
  expect(committed(project)).toBe('.planning/a.md\n.planning/b.md');
});

test.each([
  ['skipped_commit_docs_false', { '.planning/config.json': '{"commit_docs": false}' }, { '.planning/a.md': '' }, 0],
  ['skipped_gitignored', { '.gitignore': '.planning/\n' }, { '.planning/a.md': '' }, 0],
  ['nothing_to_commit', {}, { 'src/a.js': '' }, 0],
  ['sensitive_file_detected', {}, { '.planning/.env': '', '.planning/a.md': '' }, 1],
])('makes no commit: %s', async (reason, files, changes, exitCode) => {
  const project = kiln(files).write(changes);
  const head = project.git('rev-parse', 'HEAD');
  expect(await commit(project)).toMatchObject({ exitCode, json: { committed: false, reason } });
  expect(project.git('rev-parse', 'HEAD')).toBe(head);
});
