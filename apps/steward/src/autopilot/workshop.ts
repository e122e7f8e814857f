import { cp, mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { packed } from '@pan/harness';
import { addWorktree, deleteWorktree } from '@pan/repo';
import { runProcess } from '@pan/runners';
import { PanError, writeAtomic } from '@pan/store';
import { openProject, type Project } from '@pan/workflow';
import type { Estate } from '../estate.ts';
import type { Settings } from '../settings.ts';

/** The loop's records. Git ignores them, so a branch holds nothing but the work. */
const PLANNING = '.planning-bot';

/** In the steward's home: what each scratch home starts with, such as a host's settings and the trust that a person gives it. */
const SKELETON = 'skeleton';

/** The hosts' own folders, which would lead out of the scratch home, and the usual ways to push. */
const WITHHELD =
  /^(CLAUDE_CONFIG_DIR|OPENCODE_CONFIG\w*|(CODEX|COPILOT|GEMINI_CLI|XDG_\w+)_HOME|(GH|GITHUB|NPM)_TOKEN|SSH_AUTH_SOCK)$/;

/** A worktree outside the repository, and beside it a scratch home into which PAN is installed. */
export interface Workshop {
  folder: string;
  project: Project;
  settings: Settings;
  /** For the host. */
  env: NodeJS.ProcessEnv;
}

/** Starts from nothing, at a commit. `test` takes the place of the settings' command. */
export async function makeWorkshop(
  estate: Estate,
  folder: string,
  { base, settings, test = settings.test }: { base: string; settings: Settings; test?: string | undefined },
): Promise<Workshop> {
  await removeWorkshop(estate, folder);
  const skeleton = join(estate.home, SKELETON);
  await mkdir(skeleton, { recursive: true });
  await cp(skeleton, join(folder, 'home'), { recursive: true, dereference: true });
  const { root } = await addWorktree(estate.project.repo, join(folder, 'tree'), base, { detach: true });
  const { raw } = estate.project.planning.config();
  const workflow = { test_command: test, test_timeout: settings.test_timeout };
  await writeAtomic(join(root, PLANNING, '.gitignore'), '*\n');
  await writeAtomic(join(root, PLANNING, 'config.json'), JSON.stringify({ ...raw, workflow, commit_docs: false }));
  return openWorkshop(folder, settings);
}

export async function openWorkshop(folder: string, settings: Settings): Promise<Workshop> {
  const [cwd, home] = [join(folder, 'tree'), join(folder, 'home')];
  const project = await openProject({ cwd, planningDir: join(cwd, PLANNING) });
  const passed = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
  const env = { ...passed, HOME: home, USERPROFILE: home, PAN_PLANNING_DIR: project.planning.dir };
  return { folder, project, settings, env };
}

export async function removeWorkshop({ project }: Estate, folder: string): Promise<void> {
  await deleteWorktree(project.repo, join(folder, 'tree'));
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Says what went wrong, if anything did. */
export async function build({ project, settings }: Workshop, signal?: AbortSignal): Promise<string | undefined> {
  if (!settings.build) return undefined;
  const { exitCode, output } = await runProcess(settings.build, { cwd: project.repo.root, signal });
  return exitCode === 0 ? undefined : `\`${settings.build}\` failed: ${output}`;
}

/** Packs what was built, and installs it from the tarballs as a user would. The tree itself gets none of it. */
export async function install({ folder, project, settings, env }: Workshop, host: string): Promise<void> {
  const product = await packed(settings.product.map((path) => resolve(project.repo.root, path))).fetch();
  const installer = join(product, 'node_modules', '.bin', 'pan-install');
  const { exitCode, output } = await runProcess([installer, `--${host}`, '--global', '--yes'], { cwd: folder, env });
  if (exitCode !== 0)
    throw new PanError('install_failed', `PAN's installer failed: ${output}`, {
      fix: 'Mend it on the default branch.',
    });
}
