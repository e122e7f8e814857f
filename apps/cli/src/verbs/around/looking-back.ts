import { defineVerb } from '../../verb.ts';
import { toEdit } from '../planning/open.ts';
import { columns, counted, listed, paragraphs } from '../text.ts';

const ALL = Number.POSITIVE_INFINITY;

export const retro = defineVerb({
  name: 'retro',
  summary: 'Show how often phases passed at the first try, and the gaps that keep coming back',
  flags: {
    'write-memory': { type: 'boolean', summary: "Keep the lessons in the planner's and the verifier's memory" },
  },
  async run(input, context) {
    const { retrospect } = await import('@pan/workflow/hindsight');
    const { planning } = await toEdit(context);
    const found = await retrospect(planning);
    const memory = input['write-memory'] ? await import('@pan/learning/memory') : undefined;
    return { ...found, remembered: await memory?.rememberRetro(planning, found) };
  },
  text: (result) =>
    paragraphs(
      result.verified > 0
        ? `Verified phases: ${result.verified}, and ${result.first_try_percent}% at the first try.`
        : 'No phase has been verified yet.',
      result.phases.length > 0 &&
        columns([
          ['Phase', 'Plans', 'Gaps', 'Plans for gaps', 'First try'],
          ...result.phases.map((one) =>
            [
              `${one.number} ${one.name}`,
              one.plans,
              one.gaps,
              one.gap_plans,
              one.first_try === null ? '-' : one.first_try ? 'yes' : 'no',
            ].map(String),
          ),
        ]),
      listed(
        'Sent back',
        result.phases.flatMap(({ number, setbacks }) =>
          setbacks.length > 0 ? `Phase ${number}: ${setbacks.join('; ')}` : [],
        ),
        ALL,
      ),
      ...result.patterns.map(({ pattern, count, gaps }) =>
        listed(
          `${count} × ${pattern}`,
          gaps.map(({ phase, text }) => `Phase ${phase}: ${text}`),
          5,
        ),
      ),
      counted('Findings by class', result.finding_classes),
      counted('Findings by file', result.finding_files),
      listed('Phases completed over a refusal', result.overrides),
      result.remembered &&
        (listed(
          'Remembered',
          result.remembered.map(({ agent, text }) => `${agent}: ${text}`),
        ) ||
          'There is no new lesson to keep.'),
    ),
});

export const milestoneAudit = defineVerb({
  name: 'milestone audit',
  summary: "Set a milestone's requirements against what was built, and show how its phases are wired together",
  args: { version: { summary: 'Such as v1.0. By default, the open milestone', arity: 'optional' } },
  flags: {
    gap: { type: 'strings', value: 'TEXT', summary: 'A further gap, such as a broken flow' },
    write: { type: 'boolean', summary: 'Keep the audit in the planning folder' },
  },
  async run({ version, gap, write }, context) {
    const { auditMilestone, writeAudit } = await import('@pan/workflow/hindsight');
    const { planning } = await toEdit(context);
    const audit = await auditMilestone(planning, version, gap);
    return { ok: audit.status !== 'gaps_found', ...audit, file: write ? await writeAudit(planning, audit) : null };
  },
  holds: ({ ok }) => ok,
  text: (audit) =>
    paragraphs(
      ...audit.phases.map(({ number, name, goal, summaries }) =>
        [`Phase ${number}, ${name}${goal ? `: ${goal}` : ''}`, ...summaries].join('\n  '),
      ),
      listed(
        'Requirements',
        audit.requirements.map(
          (one) => `${one.id} (${[one.status, ...one.phases.map((n) => `phase ${n}`)].join(', ')}): ${one.text}`,
        ),
        ALL,
      ),
      listed(
        'Imports between phases',
        audit.links.map((one) => `${one.from} (${one.from_phase}) -> ${one.to} (${one.to_phase})`),
      ),
      listed(
        'Imported by no other source',
        audit.unimported.map(({ file, phase }) => `${file} (${phase})`),
        ALL,
      ),
      listed('Debt', audit.debt, ALL),
      listed('Gaps', audit.gaps, ALL),
      `${audit.milestone}: ${audit.status}.${audit.file ? ` Written to ${audit.file}.` : ''}`,
    ),
});
