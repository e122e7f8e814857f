import { appendToLedger, findingNamed, findingsIn, readLedger } from '@pan/findings';
import { coversPath, fileOf, type JudgeOptions, type Lab, openBase, testId, testSideEdits, withLab } from '@pan/gates';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import { readTerms } from '../phase/terms.ts';
import { ownership } from './of-phase.ts';

export interface ProveOptions extends Pick<JudgeOptions, 'signal' | 'onEvent'> {
  /** The change's parent. By default, the base of the finding's phase. */
  base?: string | undefined;
}

export interface Proof {
  ok: boolean;
  id: string;
  test: string;
  proof: 'confirmed' | 'suspected';
  outcome: string;
}

type Trial = { confirmed: boolean; outcome: string; test?: string };

/** Confirms an open finding if the test fails on the change and passes on its parent. */
export async function proveFinding(
  project: Project,
  typed: string,
  test: string,
  options: ProveOptions = {},
): Promise<Proof> {
  const { planning } = project;
  const ledger = await readLedger(planning.dir);
  const finding = findingNamed(findingsIn(ledger), typed);
  const { id, status } = finding;
  const isOf = ownership(planning, ledger);
  const phase = planning.phases().findLast((listing) => isOf(listing)(finding));
  if (status !== 'open' || !phase) {
    const state = phase ? status : 'of a phase that has been archived';
    throw new PanError('not_open', `${id} is ${state}.`, { fix: '`pan findings list` shows what is open.' });
  }
  const { base: revision, ...watching } = options;
  const trial = await Workbench.use(project.repo, async (bench) => {
    const { context, judging } = await readTerms(project, bench, phase.id, watching);
    const base = revision ? await openBase(bench, revision) : context.footing.base;
    return withLab(bench, base, judging, ({ lab }) => tryOnBothSides(lab, project.inRepo(test)));
  });
  await appendToLedger(planning.dir, [{ type: 'proof', phase: finding.phases.at(-1) ?? '', id, test, ...trial }]);
  const proof = trial.confirmed ? 'confirmed' : finding.proof;
  return { ok: trial.confirmed, id, test: trial.test ?? test, proof, outcome: trial.outcome };
}

async function tryOnBothSides(lab: Lab, selector: string): Promise<Trial> {
  const { head } = lab.change;
  const suites = await lab.suites('head');
  const files = head.paths.filter((path) => coversPath(fileOf(selector), path)).map((file) => ({ file }));
  // A name with no file may be in any.
  const [wanted, only] = files.length > 0 ? [selector, files] : [`**::${selector.replace(/^.*::/, '')}`, undefined];
  const isMissing = !only && selector.includes('::');
  const onChange = await lab.run({
    purpose: 'the test, on the change',
    tree: head,
    suites: isMissing ? [] : suites,
    only,
  });
  const tests = onChange.selected(wanted);
  const unloaded = onChange.loadFailureIn(fileOf(selector));
  if (tests.length === 0 && unloaded) return suspected(`The test does not load: ${unloaded.message}`);
  if (tests.length === 0) {
    throw new PanError('unknown_test', `No test that ran is named "${selector}".`, {
      fix: "Name it as `file::test name`, with the file's path from the project's root.",
    });
  }
  const failing = tests.filter(({ status }) => status === 'failed');
  if (failing.length === 0) return suspected('The test does not fail on the change.');

  const tree = await lab.mix('base', await testSideEdits(lab.change, 'head'));
  const onParent = await lab.run({ purpose: 'the test, on the parent', tree, suites, only: failing });
  const caught = failing.filter((test) => onParent.passed(test));
  if (caught.length === 0)
    return suspected('The test does not pass on the parent, so it does not show what the change broke.');

  const again = await lab.run({ purpose: 'the test, on the change again', tree: head, suites, only: caught });
  const steady = caught.find((test) => again.find(test)?.status === 'failed');
  if (!steady) return suspected('The test failed on the change once and then passed, so it is flaky.');
  return { confirmed: true, test: testId(steady), outcome: 'The test fails on the change and passes on its parent.' };
}

function suspected(outcome: string): Trial {
  return { confirmed: false, outcome };
}
