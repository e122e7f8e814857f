import { canonical, PHASE_ID, padPhaseId } from './phase-id.ts';

const CORE_FILES = {
  'roadmap.md': 'roadmap',
  'requirements.md': 'requirements',
  'state.md': 'state',
  'project.md': 'project',
  'milestones.md': 'milestones',
  'config.json': 'config',
} as const;

export type CoreFile = (typeof CORE_FILES)[keyof typeof CORE_FILES];

/** What a file directly in the planning folder is, in either letter case. */
export function coreFileKind(name: string): CoreFile | undefined {
  const known = name.toLowerCase();
  return Object.hasOwn(CORE_FILES, known) ? CORE_FILES[known as keyof typeof CORE_FILES] : undefined;
}

const DIRECTORY = new RegExp(`^(?:[A-Z][A-Z0-9]*-|[Pp]hase[-_]?)?(${PHASE_ID})(?:[-_ ]|$)`);

/** The phase that a folder under `phases/` belongs to: `04-glazing` and `KILN-04-glazing` give `4`. */
export function phaseOfDirectory(name: string): string | undefined {
  const id = DIRECTORY.exec(name)?.[1];
  return id && canonical(id);
}

const NOTES = [
  'research-questions',
  'research',
  'context',
  'design',
  'validation',
  'uat',
  'assumptions',
  'clarifications',
] as const;
export type NoteKind = (typeof NOTES)[number];

export type PhaseFileName =
  /** `planId` is `04-01`, or `04` for a phase's only, unnumbered plan. */
  { kind: 'plan' | 'summary'; planId: string } | { kind: 'verification' | NoteKind; planId?: undefined };

const NUMBERED = new RegExp(`^(?:[a-z][a-z0-9]*-(?=${PHASE_ID}-.*-))?(${PHASE_ID})-(.+)$`);

/** What a file in the folder of phase `phaseId` is. Look-alikes such as `04-PLAN-CHECK.md` are nothing. */
export function phaseFileKind(name: string, phaseId: string): PhaseFileName | undefined {
  const phase = padPhaseId(phaseId);
  // Nearly every file is named the usual way, and a large tree has thousands.
  const usual = /^[\d.]+-(\d\d)-(?:(plan)|summary)\.md$/i.exec(name);
  if (usual) return { kind: usual[2] ? 'plan' : 'summary', planId: `${phase}-${usual[1]}` };
  const stem = /^([^.].*)\.md$/
    .exec(name.toLowerCase())?.[1]
    ?.replaceAll('_', '-')
    .replace(/^phase-?(?=\d)/, '');
  if (stem === undefined) return undefined;
  const [, prefix, rest = stem] = (/^(plan|summary)-/.test(stem) ? null : NUMBERED.exec(stem)) ?? [];

  if (/(^|-)verification(-\d+)?$/.test(rest)) return { kind: 'verification' };
  const note = NOTES.find((kind) => rest === kind || (prefix !== undefined && rest.endsWith(`-${kind}`)));
  if (note) return { kind: note };

  const [, leading, number] = /^(plan|summary)-(\d+[a-z]?)(?:-.*)?$/.exec(rest) ?? [];
  if (number) {
    const kind = leading === 'plan' && !rest.endsWith('-summary') ? 'plan' : 'summary';
    return { kind, planId: `${phase}-${planNumber(number)}` };
  }
  const [, label, kind] = /^(?:(.+)-)?(plan|summary)$/.exec(rest) ?? [];
  if (kind !== 'plan' && kind !== 'summary') return undefined;
  if (label === undefined) {
    // In phase 4, `04-PLAN.md` is the only plan, while `02-PLAN.md` is the second.
    const only = prefix === undefined || padPhaseId(prefix) === phase;
    return { kind, planId: only ? phase : `${phase}-${planNumber(prefix)}` };
  }
  if (prefix === undefined || label === 'plan' || label === 'phase') return undefined;
  return { kind, planId: `${phase}-${planNumber(label)}` };
}

/** `1`, `01-api` and `plan1` all give `01`. A word stays as it is. */
export function planNumber(label: string): string {
  if (/^\d\d$/.test(label)) return label;
  const number = /^(?:plan-?)?0*(\d+(?:[a-z]|\.\d+)?)(?:-|$)/i.exec(label)?.[1];
  return (number?.replace(/^\d(?!\d)/, '0$&') ?? label).toLowerCase();
}

/** A name for a folder or branch. Letters of other scripts are kept; accents on Latin ones are not. */
export function slugify(text: string): string {
  const words = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize('NFC')
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return [...(words ?? []).join('-')].slice(0, 60).join('').replace(/-$/, '');
}
