import { createRepo } from '@pan/fixtures';
import { runHook } from '../../src/hook/run.ts';
import { panJson } from '../pan.ts';

export const MEMORY = '.planning/memory/pan-executor.md';

/** A planned project, with `pan` and Claude Code's hook to hand. */
export function kiln(files = {}) {
  const project = createRepo({
    '.planning/roadmap.md': '### Phase 1: Glazes\n**Goal:** Each glaze has a firing temperature\n',
    '.planning/phases/01-glazes/01-01-plan.md': '---\nfiles_modified: [src/kiln.js]\n---\n',
    'src/kiln.js': 'export class Kiln {\n  fire() {}\n}\n',
    ...files,
  });
  const pan = async (...args) => {
    const { exitCode, json } = await panJson(project.root, args, { env: { HOME: project.path('.git/home') } });
    return { exitCode, ...json };
  };
  const hook = (event, payload, { env = {}, cwd = project.root } = {}) =>
    runHook([event, '--host', 'claude'], {
      cwd,
      env,
      readInput: () => JSON.stringify({ session_id: 's1', cwd, ...payload }),
    });
  const shell = (command, options) =>
    hook('pre-tool', { agent_type: 'pan-executor', tool_name: 'Bash', tool_input: { command } }, options);
  const brief = async (agent = 'pan-executor') => (await pan('brief', agent, '--phase', '1')).text;
  return { project, pan, hook, shell, brief };
}
