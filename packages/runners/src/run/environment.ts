import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ancestors } from '../paths.ts';
import { parsePackage } from '../scripts/packages.ts';
import type { Step } from '../types.ts';

// Set by a runner, a package manager or git when this process runs under one. They describe another run.
const OUTER_RUN =
  /^(?:NODE_TEST_|NODE_V8_COVERAGE$|NODE_CHANNEL_|VITEST|TINYPOOL_|JEST_WORKER_ID$|PYTEST_(?:CURRENT_TEST|XDIST_|VERSION)|PAN_(?:RUN|TRIAL|SOURCE)$|npm_(?:package_|lifecycle_|command$|config_local_prefix$)|PNPM_(?:SCRIPT_SRC_DIR|PACKAGE_NAME)$|INIT_CWD$|(?:OLD)?PWD$|GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX)$|MAKE(?:FLAGS|LEVEL)$|GITHUB_(?:STEP_SUMMARY|OUTPUT|ENV)$|UPDATE_SNAPSHOTS?$)/;
const SET_BY_VITEST = /^(?:NODE_ENV|TEST|MODE|BASE_URL|DEV|PROD|SSR|NODE_PATH)$/;

const ALWAYS = {
  TURBO_ENV_MODE: 'loose',
  TURBO_DAEMON: 'false',
  TURBO_TELEMETRY_DISABLED: '1',
  NX_SKIP_NX_CACHE: 'true',
  NX_DAEMON: 'false',
  npm_config_update_notifier: 'false',
  npm_config_verify_deps_before_run: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  UV_NO_SYNC: '1',
  // Python would otherwise write caches beside the hook, and into a virtualenv in the user's tree.
  PYTHONDONTWRITEBYTECODE: '1',
  INSTA_UPDATE: 'no',
};

/** This process's environment, as a project's tools would find it in a fresh shell. */
export function cleanEnvironment(added: Record<string, string> = {}): NodeJS.ProcessEnv {
  const isOuter = (name: string): boolean =>
    OUTER_RUN.test(name) || ('VITEST' in process.env && SET_BY_VITEST.test(name));
  const inherited = Object.entries(process.env).filter(([name]) => !isOuter(name));
  return { ...Object.fromEntries(inherited), ...ALWAYS, ...added };
}

/** Adds what a package manager gives a script. */
export function stepEnvironment({ dir, kind, script }: Step, root: string, base: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const bins = [...ancestors(script?.dir ?? dir), ...ancestors(dir)].map((above) =>
    join(root, above, 'node_modules', '.bin'),
  );
  return {
    ...base,
    ...(script && scriptVariables(join(root, script.dir), script.name)),
    PATH: [...new Set(bins), base.PATH].join(delimiter),
    // A build may come from the cache that turbo made in this very folder. A test result may not.
    ...(kind === 'build' ? { TURBO_CACHE: 'local:rw' } : { TURBO_FORCE: 'true', npm_config_bail: 'false' }),
  };
}

function scriptVariables(folder: string, name: string): NodeJS.ProcessEnv {
  const manifest = join(folder, 'package.json');
  const variables = { INIT_CWD: folder, npm_lifecycle_event: name, npm_package_json: manifest };
  let json: Record<string, unknown> = {};
  try {
    json = parsePackage('', readFileSync(manifest, 'utf8'))?.json ?? {};
  } catch {
    // The suite was detected in another version of the project.
  }
  const config = Object.entries(json.config ?? {}).map(([key, value]) => [`config_${key}`, value]);
  const fields = [['name', json.name], ['version', json.version], ...config].filter(([, value]) => value !== undefined);
  return { ...variables, ...Object.fromEntries(fields.map(([key, value]) => [`npm_package_${key}`, `${value}`])) };
}
