import { type GateContext, red } from '@pan/gates';
import { applyMutant } from '@pan/gates/mutation';
import { differsIn } from '@pan/gates/upkeep';
import type { Tree } from '@pan/repo';
import type { Project } from '../open.ts';
import { isCaught } from './caught.ts';
import { bloatIn, marksIn } from './in-code.ts';
import { docsOf, mutantIn } from './in-records.ts';
import { type Item, isSuspicion, type Kind } from './item.ts';

/** Why the change does not show the item done. Undefined if it does. */
type Proof = (item: Item, context: GateContext, project: Project) => Promise<string | undefined>;

/** For each kind: what an agent is told that it takes, and the checks that hold it to that. */
export const DEMANDS: Record<Kind, { task: string; proofs: Proof[] }> = {
  test: {
    task: 'Make this test pass by mending the code. Leave the test as it is.',
    proofs: [passes],
  },
  finding: {
    task: 'Mend this finding of a review. For a fault of logic or security, add a test that fails without the mending.',
    proofs: [async (item, context) => (isFault(item) ? hasNewTest(item, context) : undefined)],
  },
  mutant: {
    task: 'The tests still pass with this fault put into the code. Add a test that would catch it. Leave the code as it is.',
    proofs: [isKilled],
  },
  stub: {
    task: 'Write the behaviour that this placeholder stands for, with a test that fails without it.',
    proofs: [isGone(marksIn), hasNewTest],
  },
  todo: {
    task: 'Do this to-do. A change to the code needs a test that fails without it. PAN closes the to-do.',
    proofs: [hasNewTest],
  },
  mark: {
    task: 'Do what this comment asks for, and remove it. Removing or rewording it alone does not count.',
    proofs: [
      isGone(marksIn),
      async (_, context) => ((await changesCode(context)) ? undefined : 'No code has changed.'),
    ],
  },
  doc: {
    task: 'Correct this document so that it names what is there. Keep the document.',
    proofs: [isCorrected],
  },
  duplicate: {
    task: 'Make one function of these, and change no behaviour.',
    proofs: [isGone(bloatIn), shrinks],
  },
  unused: {
    task: 'Remove this, with the imports that only it needed, and change no behaviour.',
    proofs: [isGone(bloatIn), shrinks],
  },
};

function isFault({ category }: Item): boolean {
  return category === 'security' || category === 'stability';
}

async function passes({ ref = '' }: Item, { lab }: GateContext): Promise<string | undefined> {
  const found = (await lab.head()).results.selected(ref);
  if (found.some(({ status }) => status === 'failed')) return `${ref} still fails.`;
  return found.some(({ status }) => status === 'passed') ? undefined : `${ref} did not run.`;
}

async function isKilled({ file = '', mutant: id }: Item, context: GateContext): Promise<string | undefined> {
  const { change, lab } = context;
  const mutant = await mutantIn(change.head, file, id);
  if (!mutant) return 'The code has been rewritten, so the fault cannot be tried.';
  const faulty = applyMutant((await change.head.read(file)) ?? '', mutant);
  const tree = await lab.mix('head', new Map([[file, faulty]]));
  return (await isCaught(context, tree)) ? undefined : 'The tests still pass with the fault put in.';
}

/** Rewording or moving it gives it another id, so there also have to be fewer of its kind. */
function isGone(find: (project: Project, tree: Tree) => Promise<Item[]>): Proof {
  return async (item, { change }, project) => {
    const [before, after] = [await find(project, change.base), await find(project, change.head)];
    const isTwin = ({ id, file, title }: Item): boolean =>
      id === item.id || (file === item.file && title === item.title);
    if (after.filter(isTwin).length >= Math.max(1, before.filter(isTwin).length)) return 'It is still there.';
    // Taking dead code away can leave more of it dead.
    return after.length >= before.length && !isSuspicion(item.kind) ? 'Another has taken its place.' : undefined;
  };
}

async function changesCode({ change: { base, head, files } }: GateContext): Promise<boolean> {
  for (const { path, oldPath, role } of files) {
    const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
    if (role === 'source' && (await differsIn(path, before, after)).source) return true;
  }
  return false;
}

async function hasNewTest(item: Item, context: GateContext): Promise<string | undefined> {
  if (!(await changesCode(context))) return item.kind === 'todo' ? undefined : 'No code has changed.';
  if (context.lab.policy.noTests) return undefined;
  const { fact } = await red().run({ ...context, intent: undefined });
  return fact.status === 'passed' ? undefined : 'No new test fails without the change.';
}

async function isCorrected(
  { file = '' }: Item,
  { change }: GateContext,
  project: Project,
): Promise<string | undefined> {
  if (!(await change.head.read(file))?.trim()) return `${file} is gone or empty.`;
  return (await docsOf(project, [project.fromRepo(file)]))[0]?.detail;
}

async function shrinks(_: Item, { change: { base, head, files } }: GateContext): Promise<string | undefined> {
  const size = (tree: Tree, path: string): number => tree.entries.get(path)?.size ?? 0;
  const source = files.filter(({ role }) => role === 'source');
  const growth = source.reduce((sum, { path, oldPath }) => sum + size(head, path) - size(base, oldPath), 0);
  return growth < 0 ? undefined : 'The code is no shorter than it was.';
}
