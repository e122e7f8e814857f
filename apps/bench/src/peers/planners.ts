import { join } from 'node:path';
import { type Files, Folder } from '@pan/harness';
import { shellWord } from '@pan/page/words';
import type { Case } from '../cases/case.ts';
import { planningTree } from '../inputs/planning.ts';
import type { Checked, World } from '../measure/world.ts';
import type { Peer, PeerName } from './find.ts';

/** A peer that keeps a planning tree. */
interface Planner {
  tools: string;
  /** A file of the generated tree, in the peer's own format. */
  convert(path: string, text: string): [string, string];
  /** For a case's name: the hooks that a host starts at that moment, and what they say. */
  hooks: Record<string, [scripts: string[], says: RegExp]>;
}

/** For a case's name: what only a real answer holds, and the peers' words if they differ from PAN's. */
const LIKE_VERBS: Record<string, [says: string, words?: string]> = {
  status: ['{name}', 'progress'],
  progress: ['{name}'],
  next: ['{name}', 'progress'],
  state: ['Ready to execute', 'state load'],
  'state-snapshot': ['Ready to execute'],
  'roadmap analyze': ['{name}'],
  'phases list --type plans': ['{plan.id}'],
  'phase-plan-index {phase}': ['{plan.source}'],
  'init plan-phase {phase}': ['{folder}'],
  'init progress': ['{folder}'],
  'roadmap get-phase {phase}': ['{name}'],
  'roadmap update-plan-progress {phase}': ['"updated": true'],
  'find-phase {phase}': ['{plan.id}'],
  'phase add Wishes': ['wishes'],
  'phase insert {phase} Wishes': ['wishes'],
  'phase remove {next}': ['"removed"'],
  'phase next-decimal {phase}': ['{phase}.1'],
  'state get Status': ['Ready to execute'],
  'state update Status Paused': ['"updated": true'],
  'state add-decision --summary Cents': ['"added": true'],
  'state add-blocker --text Keys': ['"added": true'],
  'config-get model_profile': ['balanced'],
  'config-set model_profile budget': ['budget'],
  'validate health': ['"status"'],
};

const SILENT = /^$/;
const GSD_WRITE = ['prompt-guard', 'read-guard', 'worktree-path-guard', 'write-guard'];

const PLANNERS: Partial<Record<PeerName, Planner>> = {
  'pan-wizard': {
    tools: 'pan-wizard-core/bin/pan-tools.cjs',
    convert: (path, text) => [path, text],
    hooks: {
      // It guards no call. This is the hook that it runs after each.
      'pre-tool: a command that reads': [['hooks/dist/pan-context-monitor.js'], SILENT],
      'stop: the end of a turn': [['hooks/dist/pan-stop-guard.js'], SILENT],
      'statusline: a refresh': [['hooks/dist/pan-statusline.js'], /Opus/],
    },
  },
  'gsd-core': {
    tools: 'gsd-core/bin/gsd-tools.cjs',
    convert: (path, text) => [inGsdCase(path), inGsdWords(text)],
    hooks: {
      'pre-tool: a command that reads': [['hooks/gsd-secret-read-guard.js'], SILENT],
      'pre-tool: a commit': [['hooks/gsd-secret-read-guard.js'], SILENT],
      'pre-tool: a command that writes': [['hooks/gsd-secret-read-guard.js'], SILENT],
      'pre-tool: a new file': [GSD_WRITE.map((name) => `hooks/gsd-${name}.js`), SILENT],
      'stop: the end of a turn': [['hooks/gsd-context-monitor.js'], SILENT],
      'statusline: a refresh': [['hooks/gsd-statusline.js'], /Opus/],
    },
  },
};

/** Gives a peer the world's planning tree, in a repository of its own. */
export function settle({ name, folder }: Peer, world: World): void {
  const planner = PLANNERS[name];
  if (!planner) return;
  const tree = Object.entries(planningTree(world.shape)).map(([path, text]) => planner.convert(path, String(text)));
  new Folder(world.root.path(name)).write(Object.fromEntries(tree) as Files).git('init', '--quiet');
  world.programs[name] = join(folder, planner.tools);
}

/** The peer's counterpart of a case, if it has one. */
export function likeCall({ name, folder }: Peer, ours: Case): Checked | undefined {
  const planner = PLANNERS[name];
  const [verb, hook] = [LIKE_VERBS[ours.name], planner?.hooks[ours.name]];
  if (planner && verb) return { cwd: name, line: `${name} ${verb[1] ?? ours.name}`, says: verb[0] };
  if (!hook) return undefined;
  // A host starts the hooks of one event side by side.
  const starts = hook[0].map((script) => `node ${shellWord(join(folder, script))} <<<"$payload" 2>&1 &`);
  return { cwd: name, line: `read -r payload; ${starts.join(' ')} wait`, input: ours.input, says: hook[1] };
}

function inGsdCase(text: string): string {
  return text.replace(/\b(?:roadmap|requirements|state|project|plan|summary|verification)(?=\.md)/g, (word) =>
    word.toUpperCase(),
  );
}

function inGsdWords(text: string): string {
  return inGsdCase(text)
    .replace(/^\*\*Current (Phase|Plan):\*\*|^\*\*(Status):\*\*/gm, '$1$2:')
    .replace(/^\*\*([A-Za-z ]+):\*\*/gm, '**$1**:');
}
