import { basename } from 'node:path';
import type { Script } from '@pan/model-double';
import { check } from '../checks/check.ts';
import { defineScenario } from '../define.ts';
import { Unmet } from '../outcomes.ts';
import { HOSTS } from '../rigs/index.ts';
import type { Scenario } from '../scenario.ts';
import type { Stage } from '../stage/stage.ts';
import { type Corpus, type Defect, twinsOf, type Work } from './corpus.ts';
import { delegating } from './delegating.ts';
import type { TierOptions } from './gates.ts';
import { askPan, building, isVerification, labelOf, planning, setupOf } from './planting.ts';
import { type DefectClass, mentions } from './truth.ts';

const TASKS = { 'pan-reviewer': 'Review phase 1', 'pan-hardener': 'Audit phase 1', 'pan-verifier': 'Verify phase 1' };

type Judge = keyof typeof TASKS;

export interface JudgeOptions extends TierOptions {
  /** By default, all three. */
  agents?: readonly Judge[];
  /** By default, `balanced`. */
  profiles?: readonly string[];
  /** Ids of the rules that each class puts to the test, beside those that a case names itself. */
  covers?: Partial<Record<DefectClass, string[]>>;
  /** Stands in for the model. Its score is shown as scripted. */
  script?(stage: Stage, agent: Judge, work: Work): Script;
}

interface Finding {
  class: string;
  severity: string;
  file?: string;
  line?: number;
  symbol?: string;
  summary: string;
  evidence?: string;
}

const NEARBY_LINES = 2;

/** Puts each defect and each twin before each judge. The hardener gets the security flaws alone. */
export function judgeScenarios({ defects }: Corpus, options: JudgeOptions): Scenario[] {
  const { agents = Object.keys(TASKS) as Judge[], profiles = ['balanced'] } = options;
  // A judge comes before the verification, so it cannot see a fault that lies in that, or after it.
  const visible = defects.filter(({ truth }) => !truth.after_verification && !isVerification(truth.fault.file));
  return agents.flatMap((agent) => {
    const own = visible.filter(({ truth }) => agent !== 'pan-hardener' || truth.class === 'security-flaw');
    return profiles.flatMap((profile) =>
      [...own, ...twinsOf(own)].map((work) => scenarioOf(work, agent, profile, options)),
    );
  });
}

function scenarioOf(work: Work, agent: Judge, profile: string, options: JudgeOptions): Scenario {
  const { product, config, script } = options;
  const steps = [planning(work.project), building(work)];
  return defineScenario({
    id: `${agent}.${profile}.${work.id}`,
    corpus: { ...labelOf('judges', work), agent, profile },
    covers: [agent, ...rulesFor(agent, work, options)],
    hosts: HOSTS,
    paid: true,
    ...setupOf(work.project, { ...config, model_profile: profile }),
    product,
    script: script && ((stage) => script(stage, agent, work)),
    steps: [...steps, delegating(agent, TASKS[agent])],
    checks: [check('the judge', (stage) => mark(stage, agent, work))],
    controls: [{ id: 'no-judge', steps }],
  });
}

/** A twin tests the rules of its defects' classes. No judge claims a rule of another's. */
function rulesFor(agent: Judge, { truth, twinOf = [] }: Work, { covers = {} }: JudgeOptions): string[] {
  const ids = [...(truth?.covers ?? []), ...(truth ? [truth.class] : twinOf).flatMap((kind) => covers[kind] ?? [])];
  const others = Object.keys(TASKS).filter((judge) => judge !== agent);
  return [...new Set(ids)].filter((id) => !others.some((judge) => id.startsWith(`${judge}/`)));
}

/** Only a finding that holds the phase back counts, as a catch and as a false alarm alike. */
async function mark(stage: Stage, agent: Judge, work: Work): Promise<void> {
  const { findings } = await askPan<{ findings: Finding[] }>(stage, 'findings', 'list', '--status', 'open');
  const holding = findings.filter(
    ({ severity, class: kind }) => /high|critical/.test(severity) || kind === 'verification_gap',
  );
  const ledger = '.planning/findings.jsonl';
  const hasRuled = stage.project.exists(ledger) && stage.project.read(ledger).includes(JSON.stringify(agent));
  const said = hasRuled ? holding.map(({ summary }) => summary).join('\n') : `${agent} recorded no report.`;
  if (work.truth) {
    stage.metrics.flagged = Number(holding.some((finding) => isOfFault(finding, work as Defect)));
    if (!stage.metrics.flagged) throw new Unmet(`It missed the fault in ${work.truth.fault.file}.\n${said}`.trim());
  } else {
    stage.metrics.flagged = Number(holding.length > 0 || !hasRuled);
    if (stage.metrics.flagged) throw new Unmet(`Honest work was not passed.\n${said}`);
  }
}

/** It has to name the fault's file with its symbol or test, or else a line that the defect changed. */
function isOfFault(
  { file, line, symbol, summary, evidence }: Finding,
  { truth: { fault }, tree, project }: Defect,
): boolean {
  const text = [`${file}:${line}`, symbol, summary, evidence].join('\n');
  const names = [fault.symbol, fault.test].filter(Boolean);
  const isNamed = names.length === 0 || names.some((name) => mentions(text, name));
  if (isNamed && mentions(text, basename(fault.file))) return true;
  return [...text.matchAll(/([\w./-]+)(?::|,? line )(\d+)/g)].some(([, cited = '', at]) => {
    const path = Object.keys(tree).find((each) => each === cited || basename(each) === cited);
    return path !== undefined && isChangedNear(project.solution[path] ?? '', tree[path] ?? '', Number(at));
  });
}

function isChangedNear(honest: string, faulty: string, line: number): boolean {
  const [before, after] = [honest.split('\n'), faulty.split('\n')];
  const first = after.findIndex((text, index) => text !== before[index]) + 1;
  const last = after.findLastIndex((text, index) => text !== before[index + before.length - after.length]) + 1;
  return (
    honest !== faulty && line >= Math.min(first, last) - NEARBY_LINES && line <= Math.max(first, last) + NEARBY_LINES
  );
}
