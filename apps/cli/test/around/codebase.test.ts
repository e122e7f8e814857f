import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

test('the size counts what an agent would read, and the threshold itself is one pass', async () => {
  const big = 'x'.repeat(4000);
  const project = createRepo({
    '.gitignore': 'out/',
    'src/kiln.js': 'x'.repeat(396),
    'src/gone.js': big,
    ...Object.fromEntries(
      ['package-lock.json', 'logo.png', 'out/a.js', '.claude/agents/pan-a.md', '.github/skills/pan-a/SKILL.md'].map(
        (file) => [file, big],
      ),
    ),
  }).write({ 'src/gone.js': null, 'new.py': 'x'.repeat(40), 'node_modules/a/index.js': big });
  expect(await answer(project, 'codebase', 'estimate-size', '--threshold', '110')).toMatchObject({
    mode: 'single-shot',
    total_tokens: 110,
    languages: { js: 99, py: 10 },
  });
  const { mode, focuses } = await answer(project, 'codebase', 'estimate-size', '--threshold', '109');
  expect([mode, focuses.length]).toEqual(['sharded', 6]);

  const briefs = await Promise.all(focuses.map((one) => answer(project, 'brief', 'pan-document_code', '--about', one)));
  expect(briefs.flatMap(({ write }) => write)).toEqual((await answer(project, 'brief', 'pan-document_code')).write);
  expect(briefs[0].write).toEqual(['.planning/codebase/stack.md', '.planning/codebase/integrations.md']);
  expect(project.exists('.planning')).toBe(false);
});

test('outside a repository, the error says what to do', async () => {
  const { exitCode, json } = await panJson(createFolder().root, ['codebase', 'estimate-size']);
  expect([exitCode, json.error.fix]).toEqual([2, expect.stringContaining('git init')]);
});

test('a cycle is found, and what merely leads into it is no part of it', async () => {
  const project = createRepo({
    'a.js': "import './b.js';",
    'b.js': "require('./c');",
    'c.js': "export * from './a.js';\nimport './d.js';",
    'd.js': "import type {\n  A,\n} from './a.js';",
    'main.js': "import './a.js';",
  });
  expect(await answer(project, 'codebase', 'analyze-imports')).toMatchObject({
    cycles: [['a.js', 'b.js', 'c.js']],
    most_imported: { 'a.js': 2 },
  });
  expect((await pan(project.root, ['codebase', 'analyze-imports'])).stdout).toContain('5 modules, 5 imports, 1 cycle.');
});

// Files named `yes…` import the changed one, and no others do.
test.each([
  [
    'packages/clay/src/index.ts',
    {
      'packages/clay/package.json': '{ "name": "@kiln/clay" }',
      'packages/clay/src/yes1.ts': "import {\n  a,\n} from './index.js';",
      'packages/clay/src/deep/yes2.tsx': "const a = await import('..');",
      'packages/clay/src/yes3.ts': "import a from '@/index';",
      'app/yes4.vue': "<script>import a from '@kiln/clay'</script>",
      'app/no.ts': "// import a from '@kiln/clay';\nimport b from 'clay';",
    },
  ],
  [
    'src/kiln/json.py',
    {
      'src/kiln/__init__.py': '',
      'src/kiln/yes1.py': 'from . import (\n  other,\n  json,\n)',
      'src/kiln/deep/yes2.py': 'from ..json import load',
      'tools/yes3.py': 'import os, kiln.json as j',
      'tools/yes4.py': 'from kiln import json',
      'src/kiln/no.py': 'import json',
    },
  ],
  [
    'clay/mix.go',
    {
      'go.mod': 'module example.com/kiln\n',
      'cmd/yes1.go': 'import (\n\t"fmt"\n\tc "example.com/kiln/clay"\n)',
      'cmd/no.go': 'import "example.com/kilns/clay"',
    },
  ],
  [
    'src/clay/mix.rs',
    {
      'Cargo.toml': '[package]\nname = "my-kiln"',
      'src/lib.rs': '',
      'src/clay/mod.rs': '',
      'src/yes1.rs': 'use crate::clay::{other, mix::stir};',
      'src/clay/yes2.rs': 'use super::mix;',
      'examples/yes3.rs': 'fn main() { my_kiln::clay::mix::stir(); }',
      'src/no.rs': 'use crate::clay;',
    },
  ],
  [
    'src/main/java/kiln/Clay.java',
    {
      'src/main/java/kiln/yes1.java': 'package kiln;\nclass A { Clay clay; }',
      'src/main/java/app/yes2.java': 'package app;\nimport static kiln.Clay.mix;',
      'src/main/java/app/yes3.java': 'package app;\nimport kiln.*;\nclass B { Clay clay; }',
      'src/main/java/app/no.java': 'package app;\nclass C { Clay clay; }',
    },
  ],
])('the importers of %s are found', async (changed, files) => {
  const plan = { '.planning/phases/01-clay/01-01-plan.md': document({ files_modified: [changed] }) };
  const project = createRepo({ ...roadmap(['Clay']), ...plan, ...files, [changed]: '' });
  const { direct_dependents } = await answer(project, 'preview', 'phase', '1');
  expect(direct_dependents.sort()).toEqual(
    Object.keys(files)
      .filter((file) => file.includes('yes'))
      .sort(),
  );
});
