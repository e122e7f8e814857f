import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { run } from '../src/run.ts';

/** Stands in for the built CLI, which the tests against real hosts install instead. */
export function createRuntime(version = 'one') {
  const program = (name) => `console.log('${name} ${version}', ...process.argv.slice(2));`;
  return createFolder({ 'dist/pan.cjs': program('pan'), 'dist/pan-hook.cjs': program('pan-hook') });
}

export async function panInstall(cwd, args, surroundings = {}) {
  const result = { exitCode: -1, stdout: '', stderr: '' };
  result.exitCode = await run(args, {
    cwd,
    env: { HOME: createFolder().root },
    runtime: createRuntime().root,
    out: (text) => (result.stdout += `${text}\n`),
    err: (text) => (result.stderr += `${text}\n`),
    ...surroundings,
  });
  return result;
}

export const install = (project, surroundings = {}) => panInstall(project.root, ['--claude', '--local'], surroundings);
export const uninstall = (project) => panInstall(project.root, ['--claude', '--local', '--uninstall']);

/** Every file and folder outside .git, with its bytes. */
export function contents({ root }) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(root, path), entry.isFile() ? readFileSync(path, 'latin1') : null];
  });
  return Object.fromEntries(entries.filter(([path]) => !/^\.git($|\/)/.test(path)));
}

/** Runs a verb the way that an installed agent is told to. */
export function runAsAgent(hostFolder, cwd, verb) {
  const [, pan] = /run `(node .*)` in its place/.exec(readFileSync(join(hostFolder, 'agents/pan-planner.md'), 'utf8'));
  return spawnSync('sh', ['-c', `${pan} ${verb}`], { cwd, encoding: 'utf8' });
}

/** Runs the registered hook the way that the host does. */
export function runAsHost(hostFolder, root, cwd = root) {
  const { hooks } = JSON.parse(readFileSync(join(hostFolder, 'settings.json'), 'utf8'));
  const env = { ...process.env, CLAUDE_PROJECT_DIR: root };
  return execFileSync('sh', ['-c', hooks.PreToolUse.at(-1).hooks[0].command], { cwd, env, encoding: 'utf8' });
}
