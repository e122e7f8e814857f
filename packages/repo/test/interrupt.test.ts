import { chmodSync } from 'node:fs';
import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { Repo } from '../src/index.ts';

test.each([
  ['exit 1', 'git_failed'],
  ['kill -s TERM $PPID', 'git_interrupted'],
])('a commit whose hook runs `%s` fails as %s', async (hook, code) => {
  const project = createRepo({ a: '1' }).write({ a: '2', '.git/hooks/pre-commit': `#!/bin/sh\n${hook}\n` });
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  await expect((await Repo.open(project.root)).commit('Change', ['a'])).rejects.toMatchObject({ code });
});
