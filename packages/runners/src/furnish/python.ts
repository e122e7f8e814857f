import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { objectIn, pathWithin } from '@pan/store';
import { hookPath } from '../assets.ts';
import { dirOf, isAside, joinPath } from '../paths.ts';
import { runProcess } from '../process/run-process.ts';
import { roleOf } from '../roles.ts';
import { cleanEnvironment } from '../run/environment.ts';
import { quote } from '../scripts/shell.ts';
import type { Site } from './site.ts';

const PROBE_TIMEOUT_MS = 30_000;
const PROJECT_FILE = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg))$/;
const LOCKFILE = /(?:^|\/)(?:(?:uv|poetry|pdm|Pipfile)\.lock|pylock\.toml)$/;

export function isVirtualenv({ origin }: Site, path: string): boolean {
  return ['pyvenv.cfg', 'conda-meta'].some((mark) => existsSync(join(origin, path, mark)));
}

/**
 * Lays a thin virtualenv over the user's Python. It sees all their packages, but whatever of the project they have
 * installed, editably or as a copy, comes from the scratch folder. An import then proves that.
 */
export async function providePython(site: Site): Promise<void> {
  const { origin, root, files, ignored, signal } = site;
  if (!files.paths.some((path) => PROJECT_FILE.test(path) || (path.endsWith('.py') && roleOf(path) !== 'source')))
    return;
  if (site.dependencies === 'own' && files.paths.some((path) => LOCKFILE.test(path))) {
    site.missing.push('The Python packages that this version locks were not installed, so yours stand in.');
  }
  const local = ignored.map((path) => joinPath(path)).filter((path) => isVirtualenv(site, path));
  const active = pathWithin(origin, process.env.VIRTUAL_ENV ?? '/');
  const chosen = local.find((path) => path === active) ?? local.toSorted((a, b) => a.length - b.length)[0];
  const overlay = join(root, chosen ?? '.venv');
  const python = chosen ? join(origin, chosen, 'bin', 'python') : 'python3';
  const env = cleanEnvironment(site.env);

  const ask = async (interpreter: string, verb: string): Promise<Record<string, unknown> | undefined> => {
    const input = JSON.stringify({
      origin,
      root,
      overlay,
      isForced: chosen !== undefined,
      modules: topLevelModules(site),
    });
    const command = [interpreter, hookPath('python/overlay.py'), verb].map(quote).join(' ');
    const { exitCode, output } = await runProcess(command, {
      cwd: root,
      env,
      input,
      timeoutMs: PROBE_TIMEOUT_MS,
      signal,
    });
    if (exitCode !== 0 && exitCode !== 127)
      site.leaks.push(`Python could not say where it imports the project from: ${output.trim().split('\n').at(-1)}`);
    return objectIn(output.trim().split('\n').at(-1));
  };

  if (!(await ask(python, 'create'))?.isCreated) return;
  Object.assign(site.env, {
    VIRTUAL_ENV: overlay,
    UV_PROJECT_ENVIRONMENT: overlay,
    PATH: join(overlay, 'bin') + delimiter + env.PATH,
  });
  const strays = (await ask(join(overlay, 'bin', 'python'), 'prove'))?.strays ?? {};
  for (const [name, file] of Object.entries(strays)) site.leaks.push(`Python imports ${name} from ${file}.`);
}

/** The names by which the project can be imported, each with the folder that holds it. */
function topLevelModules({ files: { paths } }: Site): Record<string, string> {
  const projects = new Set(
    ['', ...paths.filter((path) => PROJECT_FILE.test(path)).map(dirOf)].filter((dir) => !isAside(dir)),
  );
  const found = paths.flatMap((path) => {
    const [, dir = '', name = ''] =
      /^(?:(.*)\/)?(\w+)\/__init__\.py$/.exec(path) ?? /^(?:(.*)\/)?(\w+)\.py$/.exec(path) ?? [];
    const isImportRoot = projects.has(dir) || projects.has(dir.replace(/(?:^|\/)(?:src|lib|python)$/, ''));
    return isImportRoot &&
      /^(?!(?:setup|conftest|noxfile|src|scripts|tools|__\w+|test_\w+)$)\w/.test(name) &&
      !isAside(name)
      ? [[name, dir]]
      : [];
  });
  return Object.fromEntries(found);
}
