import { planNumber } from '../names.ts';
import { canonical, PHASE_ID, padPhaseId } from '../phase-id.ts';
import { requirementIdsIn } from '../requirements/ids.ts';
import type { Line } from '../text/outline.ts';
import { itemOn, itemsIn, labelOn, plain } from '../text/syntax.ts';
import { phaseHeading } from './mentions.ts';
import type { RoadmapPhase } from './types.ts';

const LABELS = {
  goal: /^(goal|objective|ziel|目标)$/,
  dependsOn: /^(depends on|dependencies|abhängig von|依赖)$/,
  requirements: /^(requirements?( covered| addressed)?|anforderungen|需求)$/,
  criteria: /^((success|acceptance|exit|uat) criteria|erfolgskriterien|成功标准)$/,
  plans: /^(plans|pläne|计划)$/,
  status: /^(status|状态)$/,
};
const PLAN_LINE = new RegExp(`^\\W*(${PHASE_ID})-(\\d+[a-z]?)\\b`, 'i');

/** The last line of the section that a phase's heading opens. */
export function sectionEnd(lines: readonly Line[], start: number): number {
  const depth = lines[start - 1]?.heading?.depth ?? 0;
  let [end, folds] = [start, 0];
  for (let line = lines[start]; line; line = lines[line.number]) {
    if (line.heading && (line.heading.depth <= depth || phaseHeading(line)?.weak === false)) break;
    if (/^\s*<details/i.test(line.text)) {
      if (/\bv\d|shipped/i.test(line.text + lines[line.number]?.text)) break;
      folds++;
    }
    if (/<\/details>$/i.test(line.text) && folds-- === 0) break;
    end = line.number;
  }
  return end;
}

/** The last line of a checklist item, with what is nested under it. */
export function itemEnd(lines: readonly Line[], start: number, isPhase: (line: Line) => boolean): number {
  const indent = lines[start - 1]?.text.search(/\S/) ?? 0;
  let end = start;
  for (let line = lines[end]; line && line.text.search(/\S/) > indent && !isPhase(line); line = lines[end]) end++;
  return end;
}

type Details = Pick<RoadmapPhase, 'goal' | 'dependsOn' | 'criteria' | 'requirements'> &
  Pick<RoadmapPhase['places'], 'plansLabel' | 'statusLabel' | 'planLines'> & { status?: string };

export function readDetails(body: readonly Line[], id: string): Details {
  const blocks = labelledBlocks(body);
  const block = (name: RegExp): Block | undefined => blocks.find((candidate) => name.test(candidate.name));
  const criteria = block(LABELS.criteria);
  const listed = itemsIn(criteria?.below ?? []).filter((item) => !PLAN_LINE.test(item.text));
  const requirements = block(LABELS.requirements);
  return {
    goal: paragraph(block(LABELS.goal)),
    dependsOn: paragraph(block(LABELS.dependsOn)),
    criteria:
      listed.length > 0
        ? listed.filter(({ indent }) => indent <= (listed[0]?.indent ?? 0)).map(({ text }) => text)
        : criteria?.value
          ? [criteria.value]
          : [],
    requirements: requirementIdsIn(
      [
        paragraph(requirements) ?? '',
        ...itemsIn(requirements?.below ?? []).map(({ text }) => plain(text).split(/:\s|\s[—–-]\s/, 1)[0]),
      ].join(', '),
    ),
    status: block(LABELS.status)?.value,
    statusLabel: block(LABELS.status)?.line,
    plansLabel: blocks.find(({ name, value }) => LABELS.plans.test(name) && value)?.line,
    planLines: body.flatMap((line) => {
      const [, phase = '', plan] = PLAN_LINE.exec(itemOn(line)?.text ?? '') ?? [];
      return plan && canonical(phase) === id
        ? [{ line: line.number, planId: `${padPhaseId(id)}-${planNumber(plan)}` }]
        : [];
    }),
  };
}

interface Block {
  name: string;
  value: string;
  line?: number;
  below: Line[];
}

/** Cuts a section at each label or subheading. */
function labelledBlocks(body: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  const isKnown = (name: string): boolean => Object.values(LABELS).some((label) => label.test(name));
  for (const line of body) {
    const title = line.heading?.title ?? /^\s*\*\*([^*]+)\*\*(?:\s\(.*\))?$/.exec(line.text)?.[1];
    const label = labelOn(line.text);
    if (label && (isKnown(label.name) || (label.bold && !itemOn(line))))
      blocks.push({ ...label, line: line.number, below: [] });
    else if (title)
      blocks.push({
        name: plain(title)
          .replace(/\s\(.*|:$/, '')
          .toLowerCase(),
        value: '',
        below: [],
      });
    else blocks.at(-1)?.below.push(line);
  }
  return blocks;
}

/** A label's value, with the lines that it wraps onto. */
function paragraph(block: Block | undefined): string | undefined {
  if (!block) return undefined;
  const parts = block.value ? [block.value] : [];
  for (const line of block.below) {
    if (itemOn(line) || /^\s*[<|]|^---/.test(line.text) || labelOn(line.text) || (line.text === '' && parts.length > 0))
      break;
    if (line.text) parts.push(line.text.trim());
  }
  return parts.join(' ') || undefined;
}
