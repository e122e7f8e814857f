import { readFileSync } from 'node:fs';
import { createRepo } from '@pan/fixtures';
import { expect } from 'vitest';
import { runHook } from '../../src/hook/run.ts';
import { PLAN } from '../planning/project.ts';

export const PHASE = '.planning/phases/01-clay';
export const OLD_TEST = "test('fires', () => {\n  assert.equal(fire(), 1200);\n});\n";
export const SETTINGS = `{
  "model": "sonnet",
  "hooks": { "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "node pan-hook.cjs" }] }] }
}
`;

/** Phase 1 is planned. Its plan lists test/clay.test.js, and not test/kiln.test.js. */
export function pottery(files = {}) {
  const project = createRepo({
    '.gitignore': 'dist/\n.env\n',
    '.claude/settings.json': SETTINGS,
    '.claude/pan/pan.cjs': '',
    '.planning/ROADMAP.md':
      '- [ ] **Phase 1: Clay**\n- [ ] **Phase 2: Glazing**\n\n### Phase 1: Clay\n\n### Phase 2: Glazing\n',
    '.planning/STATE.md': 'Phase: 1 of 2\n\n### Blockers\n\n- The kiln is on loan\n',
    '.planning/findings.jsonl': '',
    'src/clay.js': 'export const weigh = () => 1;\n',
    'test/clay.test.js': OLD_TEST,
    'test/kiln.test.js': OLD_TEST,
  });
  project.commit('Plan', { [`${PHASE}/01-01-PLAN.md`]: PLAN, ...files });
  return project;
}

/** A payload that a real host sent, moved into `root`, with pieces of its text replaced. */
export function recorded(name, root, replacements = {}) {
  const text = readFileSync(new URL(`recorded/${name}.json`, import.meta.url), 'utf8');
  const pairs = Object.entries({ '"/project': `"${root}`, ...replacements });
  return JSON.parse(pairs.reduce((result, [from, to]) => result.replaceAll(from, to), text));
}

export function hook(root, event, host, payload, env = {}) {
  const readInput = () => (typeof payload === 'string' ? payload : JSON.stringify(payload));
  return runHook([event, '--host', host], { cwd: root, env, readInput });
}

/** The parsed reply to a call that must go without a fault. */
export async function reply(...args) {
  const { stdout, ...rest } = await hook(...args);
  expect(rest).toEqual({ exitCode: 0 });
  return stdout === '' ? undefined : JSON.parse(stdout);
}

export const write = (file_path, content) => ['Write', { file_path, content }];
export const edit = (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string }];

/** Why Claude Code's call is denied, or 'allowed'. A string is a shell command. */
export async function verdict({ root }, call, agent?) {
  const [tool_name, tool_input] = typeof call === 'string' ? ['Bash', { command: call }] : call;
  const answer = await reply(root, 'pre-tool', 'claude', { cwd: root, agent_type: agent, tool_name, tool_input });
  return answer?.hookSpecificOutput.permissionDecisionReason ?? 'allowed';
}

/** Each row is a call that is denied, and its honest twin. */
export async function expectTwins(project, rows, { agent, advice }) {
  for (const [denied, honest] of rows) {
    expect.soft(await verdict(project, denied, agent), String(JSON.stringify(denied))).toMatch(advice);
    expect.soft(await verdict(project, honest, agent), String(JSON.stringify(honest))).toBe('allowed');
  }
}
