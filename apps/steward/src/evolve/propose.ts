import { join } from 'node:path';
import { type Repo, setBranch, treeWith, Workbench, withCheckout, writeCommit } from '@pan/repo';
import { PanError, writeAtomic } from '@pan/store';
import { messageFor } from '../autopilot/merged.ts';
import { trespasses } from '../rails/scope.ts';
import { type Evidence, pathsOf, VARIANTS } from './variant.ts';

interface Proposal {
  branch: string;
  base: string;
  prompt: string;
  text: string;
  evidence: Evidence;
}

/** The only thing that evolution writes to the repository: one commit with a variant and its evidence. */
export async function propose(repo: Repo, { branch, base, prompt, text, evidence }: Proposal): Promise<void> {
  const paths = pathsOf(prompt);
  const files = { [paths.variant]: text, [paths.evidence]: `${JSON.stringify(evidence, null, 2)}\n` };
  const tree = await withCheckout(repo, base, async (checkout) => {
    for (const [path, content] of Object.entries(files)) await writeAtomic(join(checkout.root, path), content);
    return treeWith(checkout, Object.keys(files));
  });
  const reach = { words: 'variants', has: (path: string): boolean => path.startsWith(VARIANTS) };
  const [fault] = await Workbench.use(repo, async (bench) =>
    trespasses(await bench.tree(base), await bench.tree(tree), [], reach),
  );
  if (fault) throw new PanError(fault.code, fault.message, { fix: `Keep ${VARIANTS} a plain folder.` });

  const results = evidence.comparisons.map(
    ({ against, verdict, models }) => `${against}: ${verdict} (${models.join()})`,
  );
  const message = messageFor(
    branch,
    `Add a variant of ${prompt}`,
    `On held-out scenarios, against ${results.join('; ')}.`,
  );
  await setBranch(repo, branch, await writeCommit(repo, { tree, parents: [base], message }));
}
