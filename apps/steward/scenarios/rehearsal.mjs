import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { check, defineScenario, Folder, HOSTS } from '@pan/harness';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const HOUR_MS = 3_600_000;

const tell = (line) => process.stderr.write(`${new Date().toTimeString().slice(0, 8)} ${line}\n`);
const printedBy = (...argv) => execFileSync(argv[0], argv.slice(1), { cwd: ROOT, encoding: 'utf8' }).trim();

/** A trial has no network, so its builds take what this checkout's own build has left in the caches. */
const offline = () => ({
  npm_config_offline: 'true',
  npm_config_cache: printedBy('npm', 'config', 'get', 'cache'),
  npm_config_registry: printedBy('npm', 'config', 'get', 'registry'),
  npm_config_store_dir: /storeDir"?: "?([^"\n]+)/.exec(readFileSync(`${ROOT}node_modules/.modules.yaml`, 'utf8'))[1],
  TURBO_CACHE_DIR: `${ROOT}.turbo/cache`,
  PAN_HARNESS_CACHE: `${ROOT}.hosts`,
});

export const homeOf = ({ env }) => `${env.TMPDIR}/steward`;

/** What a maintainer does once: gives the scratch homes the hosts' settings, and Gemini CLI its trust. */
export function skeleton(stage) {
  const folder = new Folder(`${homeOf(stage)}/skeleton`);
  cpSync(stage.home.root, folder.root, { recursive: true });
  folder.write({ '.gemini/trustedFolders.json': JSON.stringify({ [homeOf(stage)]: 'TRUST_FOLDER' }) });
}

export const building = (stage) => stage.exec('npm run build', { env: offline(), timeoutMs: HOUR_MS });

export const steward = (stage, ...args) =>
  stage.exec(['node', `${ROOT}apps/steward/dist/steward.cjs`, ...args, '--home', homeOf(stage), '--json'], {
    env: offline(),
    timeoutMs: HOUR_MS,
    onLine: (line, stream) => stream === 'stderr' && tell(line),
  });

/** This repository at its last commit, with every lane open. `plant` gives a lane something to find. */
export const cloning = (plant) => async (stage) => {
  const { project } = stage;
  project.git('fetch', '--quiet', ROOT, 'HEAD');
  project.git('reset', '--quiet', '--hard', 'FETCH_HEAD');
  project.replace('apps/steward/steward.yaml', /unlock_after: \d+/, 'unlock_after: 0');
  await plant?.(stage);
  project.commit('Open every lane');
};

/** One task of a lane on PAN's own source. The scripted model runs `shell`, and the branch has to hold `changes`. */
export function defineRehearsal({ lane, flags, plant, shell, changes }) {
  const resultOf = ({ last }) => JSON.parse(last.stdout);
  return defineScenario({
    id: `own-${lane}`,
    hosts: HOSTS,
    script: [{ when: [], steps: [{ shell }, { say: 'Done.' }] }],
    steps: [cloning(plant), skeleton, (stage) => steward(stage, 'run', lane, '--host', stage.host, ...flags)],
    checks: [
      check('the gate has passed a branch with the work and nothing else', (stage) => {
        const { outcome, branch, task } = resultOf(stage);
        tell(`${task.file}: ${task.title}`);
        assert.equal(outcome, 'passed');
        const changed = stage.project.git('diff', '--no-renames', '--name-only', 'main', branch);
        assert.deepEqual(changed.split('\n'), changes.toSorted());
      }),
      check('there is a dossier', async (stage) => {
        const { dossier, branch } = resultOf(stage);
        assert.ok((await stage.probe(['cat', dossier])).stdout.includes(branch));
      }),
    ],
    controls: [{ id: 'idle-model', script: [{ when: [], steps: [{ say: 'Done.' }] }] }],
  });
}

export const writing = (path, text) => `cat > ${path} <<'EOF'\n${text}EOF`;
export const testing = (path) => ['--test', `npx vitest run --project unit ${path}`];
