import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { edit, OLD_TEST, pottery, write } from './project.ts';

// This runs the build, whose parts are separate bundles that load on demand.
const BIN = fileURLToPath(new URL('../../dist/pan-hook.cjs', import.meta.url));

test('the built hook loads each of its parts', () => {
  const { root } = pottery();
  const run = (event, [tool_name, tool_input] = []) => {
    const input = JSON.stringify({ cwd: root, agent_type: 'pan-executor', tool_name, tool_input });
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, event, '--host', 'claude'], {
      cwd: root,
      input,
      encoding: 'utf8',
    });
    expect(status).toBe(0);
    return stdout + stderr;
  };
  expect(run('pre-tool', write('src/large.js', 'const a = 1;\n'.repeat(50_000)))).toBe('');
  expect(run('pre-tool', ['Bash', { command: 'rm .planning/STATE.md' }])).toMatch(/"deny".*as: node '.*pan\.cjs'/);
  expect(run('pre-tool', edit('test/kiln.test.js', '1200', '900'))).toMatch(/"deny".*no plan of this phase/);
  expect(run('pre-tool', write('test/kiln.test.js', OLD_TEST))).toBe('');
  expect(run('session-start')).toContain('phase 1 Clay');
  expect(run('pre-tool', ['Bash', {}])).toContain('could not read');
});
