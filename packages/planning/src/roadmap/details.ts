import { planNumber } from '../names.ts';
import { canonical, PHASE_ID, padPhaseId } from '../phase-id.ts';
import { requirementIdsIn } from '../requirements/ids.ts';
import type { Line } from '../text/outline.ts';
import { itemsIn, labelOn, plain } from '../text/syntax.ts';
import { phaseHeading } from './mentions.ts';
import type { RoadmapPhase } from './types.ts';

const SPELLINGS = {
  goal: ['goal', 'objective', 'ziel', '目标'],
  dependsOn: ['depends on', 'dependencies', 'abhängig von', '依赖'],
  requirements: [
    ...['requirement', 'requirements'].flatMap((word) => [word, `${word} covered`, `${word} addressed`]),
    ...['anforderungen', '需求'],
  ],
  criteria: [
    'success criteria',
    'acceptance criteria',
    'exit criteria',
    'uat criteria',
    'erfolgskriterien',
    '成功标准',
  ],
  plans: ['plans', 'pläne', '计划'],
  status: ['status', '状态'],
};
type Kind = keyof typeof SPELLINGS;
const KINDS = new Map(Object.entries(SPELLINGS).flatMap(([kind, names]) => names.map((name) => [name, kind as Kind])));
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
  const block = (kind: Kind): Block | undefined => blocks.find((candidate) => candidate.kind === kind);
  const criteria = block('criteria');
  const listed = itemsIn(criteria?.below ?? []).filter((item) => !PLAN_LINE.test(item.text));
  const requirements = block('requirements');
  return {
    goal: paragraph(block('goal')),
    dependsOn: paragraph(block('dependsOn')),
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
    status: block('status')?.value,
    statusLabel: block('status')?.line,
    plansLabel: blocks.find(({ kind, value }) => kind === 'plans' && value)?.line,
    planLines: body.flatMap((line) => {
      const found = line.item && PLAN_LINE.exec(line.item.text);
      if (!found || canonical(found[1] ?? '') !== id) return [];
      return { line: line.number, planId: `${padPhaseId(id)}-${planNumber(found[2] ?? '')}` };
    }),
  };
}

interface Block {
  /** Undefined under a label that PAN does not read. */
  kind: Kind | undefined;
  value: string;
  line: number | undefined;
  below: Line[];
}

/** Cuts a section at each label or subheading. */
function labelledBlocks(body: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  for (const line of body) {
    const block = blockOpenedBy(line);
    if (block) blocks.push(block);
    else blocks.at(-1)?.below.push(line);
  }
  return blocks;
}

function blockOpenedBy({ text, number, heading, item }: Line): Block | undefined {
  const label = labelOn(text);
  if (label && (KINDS.has(label.name) || (label.bold && !item)))
    return { kind: KINDS.get(label.name), value: label.value, line: number, below: [] };
  const title = heading?.title ?? /^\s*\*\*([^*]+)\*\*(?:\s\(.*\))?$/.exec(text)?.[1];
  if (!title) return undefined;
  const name = plain(title).replace(/\s\(.*|:$/, '');
  return { kind: KINDS.get(name.toLowerCase()), value: '', line: undefined, below: [] };
}

/** A label's value, with the lines that it wraps onto. */
function paragraph(block: Block | undefined): string | undefined {
  if (!block) return undefined;
  const parts = block.value ? [block.value] : [];
  for (const line of block.below) {
    if (line.item || /^\s*[<|]|^---/.test(line.text) || labelOn(line.text) || (line.text === '' && parts.length > 0))
      break;
    if (line.text) parts.push(line.text.trim());
  }
  return parts.join(' ') || undefined;
}
