import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { bare, DOUBLE, HALVING, library, npm, succeeded } from './stranger.ts';
import { LIBRARIES, ROOT } from './workspace.ts';

const TOOL = `import { builtIn, check, defineRule, integrity, type Report } from '@pan/gates';

const noDebugger = defineRule({
  id: 'no-debugger',
  summary: 'A debugger statement is left in.',
  level: 'always',
  fix: 'Take it out.',
  check: (diff) =>
    diff.introduced({
      in: (file) => file.role === 'source',
      hint: /debugger/,
      find: ({ root }) =>
        root
          .find(({ type }) => type === 'debugger_statement')
          .map((after) => ({ key: after.code, message: 'Left in.', after })),
    }),
});

const report: Report = await check({ cwd: '.', gates: [integrity({ rules: [...builtIn, noDebugger] })] });
console.log(JSON.stringify(report.reasons));
`;

const PLANNED = {
  '.planning/roadmap.md': '- [ ] **Phase 1: Halves**\n\n### Phase 1: Halves\n**Goal**: Numbers can be halved\n',
};

test('@pan/gates serves a strict TypeScript tool with a rule of its own', () => {
  const compilerOptions = { strict: true, module: 'NodeNext', target: 'ES2023', types: ['node'] };
  const tool = createFolder({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'tool.ts': TOOL,
  });
  npm(tool.root, 'npm', 'install', '@pan/gates', '@types/node@20');
  succeeded(bare(tool.root, 'node', join(ROOT, 'node_modules/typescript/bin/tsc')));

  const project = library().write({ 'lib.js': `${DOUBLE}debugger;\n` });
  const reasons = JSON.parse(succeeded(bare(project.root, 'node', tool.path('tool.js'))));
  expect(reasons).toMatchObject([{ message: 'Left in.', file: 'lib.js', line: 2 }]);
});

test("every entry point loads, and each README's examples run", () => {
  const user = createFolder({ 'package.json': '{ "type": "module" }' });
  // Nested, so that a package finds only what it declares.
  npm(user.root, 'npm', 'install', '--install-strategy=nested', ...LIBRARIES.map(({ name }) => name));
  const run = (name, code) => {
    const project = library(PLANNED);
    project.git('switch', '--create', 'halves');
    project.commit('Halve numbers', HALVING);
    const { status, stdout, stderr } = bare(
      project.root,
      'node',
      user.write({ 'example.js': code }).path('example.js'),
    );
    expect.soft(status, `${name}\n${stdout}${stderr}`).toBe(0);
  };

  for (const { name, folder, exports } of LIBRARIES) {
    const entries = Object.keys(exports).filter((path) => !path.endsWith('.json'));
    run(name, entries.map((path) => `import '${name}${path.slice(1)}';`).join('\n'));
    const examples = readFileSync(join(folder, 'README.md'), 'utf8').match(/(?<=^```js\n).*?(?=^```$)/gms) ?? [];
    expect.soft(examples.length, `${name} has no example`).toBeGreaterThan(0);
    for (const example of examples) run(name, example);
  }
});
