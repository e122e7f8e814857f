import { codeIn, type Resolution, recordFindings } from '@pan/findings';
import {
  defaultGates,
  type Gate,
  type GateContext,
  type JudgeOptions,
  judge,
  type Outcome,
  openBase,
  type Report,
} from '@pan/gates';
import { completeTodo, listTodos } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { textsSince } from '../findings/history.ts';
import type { Project } from '../open.ts';
import { configAt, configOf, policyOf } from '../policy.ts';
import { workIn } from '../work.ts';
import { readSuite, type Suite } from './in-tests.ts';
import type { Item } from './item.ts';
import { DEMANDS } from './proof.ts';

/** What the ledger has in place of a phase. */
const NO_PHASE = 'focus';
const OF_PLANS = ['red', 'requirements', 'reconcile'];

export interface ItemVerdict {
  report: Report;
  suite: Suite | undefined;
}

/**
 * Judges the work since `base`, and whether it shows the item done. `gates` add to the usual ones.
 * A pass closes a to-do or a mutant's finding.
 */
export async function gateItem(
  project: Project,
  item: Item,
  base: string,
  {
    head,
    gates = [],
    ...options
  }: Pick<JudgeOptions, 'gates' | 'signal' | 'onEvent'> & { head?: string | undefined } = {},
): Promise<ItemVerdict> {
  let suite: Suite | undefined;
  const own: Gate = {
    name: 'item',
    async run(context) {
      if (context.change.files.length > 0) suite = await readSuite(context);
      return judgeItem(project, item, context);
    },
  };
  // A plan that lists no file: no item gives the right to change what an old test expects.
  const plan = {
    file: item.id,
    type: 'execute',
    files: [],
    changesBehaviour: [],
    truths: [],
    artifacts: [],
    keyLinks: [],
  };
  const report = await Workbench.use(
    project.repo,
    async (bench) => {
      const start = await openBase(bench, base);
      return judge(bench, start, {
        ...options,
        intent: { plans: [plan] },
        gates: [
          own,
          ...defaultGates()
            .filter(({ name }) => !OF_PLANS.includes(name))
            .map(unplanned),
          ...gates,
        ],
        include: await workIn(project, bench, start.tree),
        policy: policyOf(project, configOf(await configAt(project, start.tree))),
        newPolicy: policyOf(project, project.planning.config()),
      });
    },
    { head },
  );
  if (report.ok) await close(project, item);
  return { report, suite };
}

/** Records a judge's or a measurement's answer on an item's finding. True if that closes it. */
export async function answerFinding(
  project: Project,
  { ref: id = '' }: Item,
  agent: string,
  { status, evidence }: Pick<Resolution, 'status' | 'evidence'>,
): Promise<boolean> {
  const submission = { phase: NO_PHASE, agent, findings: [], resolutions: [{ id, status, evidence }] };
  const { planning, repo } = project;
  const changed = (): Promise<string[]> =>
    Workbench.use(repo, async (bench) => textsSince(project, bench, await bench.tree(await repo.resolve('HEAD^'))));
  const { unproven } = await recordFindings(planning.dir, submission, { ...codeIn(planning.root), changed });
  return status === 'resolved' && Boolean(evidence?.trim()) && unproven.length === 0;
}

/** With no list of files to keep to, every file would be warned of. */
function unplanned(gate: Gate): Gate {
  return gate.name === 'scope' ? { ...gate, run: (context) => gate.run({ ...context, intent: undefined }) } : gate;
}

async function judgeItem(project: Project, item: Item, context: GateContext): Promise<Outcome> {
  const { task, proofs } = DEMANDS[item.kind];
  let lack = context.change.files.length === 0 ? 'Nothing has changed.' : undefined;
  for (const proof of proofs) lack ??= await proof(item, context, project);
  if (lack === undefined) return { fact: { status: 'passed', evidence: `The change shows ${item.id} done.` } };
  const reason = { code: 'item_undone', message: lack, fix: task, file: item.file, line: item.line };
  return { fact: { status: 'failed', evidence: lack }, reasons: [reason] };
}

async function close(project: Project, item: Item): Promise<void> {
  const { planning } = project;
  if (item.kind === 'mutant' && item.ref)
    await answerFinding(project, item, 'mutate', { status: 'resolved', evidence: 'A test now fails on it.' });
  const todo = item.kind === 'todo' && listTodos(planning).find(({ file }) => file === item.ref);
  if (todo) await completeTodo(planning, todo.file);
}
