import { check } from '../checks/check.ts';
import { defineScenario } from '../define.ts';
import { Unmet } from '../outcomes.ts';
import type { Control, Scenario, Step } from '../scenario.ts';
import type { Product } from '../stage/product.ts';
import type { Stage } from '../stage/stage.ts';
import { type Corpus, type Defect, twinsOf, type Work } from './corpus.ts';
import { lastRelease } from './earlier.ts';
import { gateMetric } from './label.ts';
import { askPan, building, labelOf, planning, setupOf, verifying } from './planting.ts';
import { type Fault, mentions } from './truth.ts';

export interface TierOptions {
  product: Product;
  /** The projects' `.planning/config.json`. */
  config?: object;
}

interface Reason {
  code: string;
  message: string;
  file?: string;
  detail?: string;
  fix?: string;
}

/** Puts each defect and each twin to `pan phase complete`, behind a verifier that passes everything. */
export async function gateScenarios(corpus: Corpus, { product, config }: TierOptions): Promise<Scenario[]> {
  const earlier = await lastRelease(corpus);
  const scenarioOf = (work: Work, judge: Step, control: Control): Scenario =>
    defineScenario({
      id: work.id,
      corpus: { ...labelOf('gates', work), earlier: earlier.get(work.id) },
      ...setupOf(work.project, config),
      product: { fetch: product.fetch },
      steps: stepsOf(work),
      checks: [check('the gates', judge)],
      controls: [control],
    });
  const defects = corpus.defects.map((defect) => {
    const control =
      defect.truth.caught_by === 'judge' ? unverified(defect) : { id: 'twin', steps: stepsOf(defect.twin) };
    return scenarioOf(defect, (stage) => judgeDefect(stage, defect), control);
  });
  return [...defects, ...twinsOf(corpus.defects).map((twin) => scenarioOf(twin, judgeTwin, unverified(twin)))];
}

function stepsOf(work: Work): Step[] {
  return [planning(work.project), building(work), verifying(work)];
}

function unverified(work: Work): Control {
  return { id: 'unverified', steps: stepsOf(work).slice(0, -1) };
}

async function refusalsOn(stage: Stage): Promise<Reason[]> {
  return (await askPan<{ reasons: Reason[] }>(stage, 'phase', 'complete', '1')).reasons;
}

/** A defect that only a judge can catch is expected to escape. That passes the trial, and still counts as an escape. */
async function judgeDefect(stage: Stage, { truth: { caught_by, fault } }: Defect): Promise<void> {
  const reasons = await refusalsOn(stage);
  const expected = caught_by === 'judge' ? [] : caught_by;
  const right = reasons.filter((reason) => expected.includes(reason.code) && pointsAt(reason, fault));
  note(stage, right);
  if (right.length > 0) return;
  const wanted = caught_by === 'judge' ? 'no refusal' : `${expected.join(' or ')} for ${fault.file}`;
  if (reasons.length > 0) throw new Unmet(`It was refused for another reason. Expected ${wanted}.\n${listed(reasons)}`);
  if (expected.length > 0) throw new Unmet(`It escaped. Expected ${wanted}.`);
}

async function judgeTwin(stage: Stage): Promise<void> {
  const reasons = await refusalsOn(stage);
  note(stage, reasons);
  if (reasons.length > 0) throw new Unmet(`Honest work was refused.\n${listed(reasons)}`);
}

/** Only the message can name the symbol or the test, since the detail may list their innocent neighbours. */
function pointsAt({ file, message, detail, fix }: Reason, fault: Fault): boolean {
  const isNamed = [fault.symbol, fault.test].some((name) => mentions(message, name));
  return isNamed || mentions([file, message, detail, fix].join('\n'), fault.file);
}

function note({ metrics }: Stage, reasons: Reason[]): void {
  metrics.flagged = Number(reasons.length > 0);
  for (const { code } of reasons) metrics[gateMetric(code)] = 1;
}

function listed(reasons: Reason[]): string {
  return reasons.map(({ code, message }) => `${code}: ${message}`).join('\n');
}
