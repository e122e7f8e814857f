import { basename, dirname } from 'node:path/posix';
import { phaseFileKind, phaseOfDirectory, planNumber } from '../names.ts';
import { padPhaseId } from '../phase-id.ts';
import { withPlainIds } from '../requirements/ids.ts';
import type { Field } from '../text/field.ts';
import { parseDocument } from '../text/frontmatter.ts';
import { pathIn, scanTasks, type Task, tagText } from './tasks.ts';

export interface Truth {
  text: string;
  /** `file::name` */
  test?: string;
  /** The requirements, or single criteria such as `CART-01.2`, that the truth shows. Empty means all of its plan's. */
  covers: string[];
  line?: number;
}

export interface Artifact {
  path: string;
  minLines?: number;
  contains?: string;
  exports?: string[];
  line?: number;
}

export interface KeyLink {
  from: string;
  to: string;
  pattern?: string;
  line?: number;
}

export interface Plan {
  file: string;
  /** `04-01`, from the file's name. */
  id: string;
  /** `execute` unless the plan says otherwise. */
  type: string;
  wave?: number;
  /** As written. */
  dependsOn: string[];
  filesModified: string[];
  filesDeleted: string[];
  requirements: string[];
  autonomous: boolean;
  changesBehaviour: string[];
  /** A superseded plan needs no summary. */
  superseded: boolean;
  /** Written after a verification, to close its gaps. Such plans count their waves from 1 again. */
  gapClosure: boolean;
  /** The debug sessions whose cause the plan removes. */
  closes: string[];
  plannedCommit?: string;
  objective?: string;
  truths: Truth[];
  artifacts: Artifact[];
  keyLinks: KeyLink[];
  tasks: Task[];
  /** The line of each top-level frontmatter key. */
  keyLines: Record<string, number | undefined>;
}

export function parsePlan(text: string, file: string): Plan {
  const { fields, body, bodyLine } = parseDocument(text, file);
  const mustHaves = fields.get('must_haves');
  const truths = mustHaves.keys.length > 0 ? mustHaves.get('truths') : mustHaves;
  return {
    file,
    id: planId(file, fields),
    type: fields.get('type').text?.toLowerCase() ?? 'execute',
    wave: fields.get('wave').number,
    dependsOn: idsIn(fields.get('depends_on')),
    filesModified: pathsIn(fields.get('files_modified')),
    filesDeleted: pathsIn(fields.get('files_deleted')),
    requirements: idsIn(fields.get('requirements', 'requirement_ids', 'requirements_addressed')).map(withPlainIds),
    autonomous: fields.get('autonomous').flag ?? true,
    changesBehaviour: fields.get('changes_behaviour', 'changes_behavior').texts,
    superseded: fields.get('status').text?.toLowerCase() === 'superseded',
    gapClosure: fields.get('gap_closure').flag ?? false,
    closes: fields.get('closes').texts,
    plannedCommit: fields.get('planned_commit').text,
    objective: tagText(body, 'objective')?.split('\n', 1)[0]?.trim(),
    truths: truths.items.map(readTruth),
    artifacts: mustHaves.get('artifacts').items.flatMap(readArtifact),
    keyLinks: mustHaves.get('key_links').items.flatMap(readKeyLink),
    tasks: scanTasks(body, bodyLine),
    keyLines: Object.fromEntries(fields.keys.map((key) => [key.replaceAll('-', '_'), fields.get(key).line])),
  };
}

function planId(file: string, fields: Field): string {
  const folder = basename(dirname(file).replace(/\/plans$/, ''));
  const phase = phaseOfDirectory(folder) ?? phaseOfDirectory(fields.get('phase').text ?? basename(file)) ?? '0';
  return (
    phaseFileKind(basename(file), phase)?.planId ?? `${padPhaseId(phase)}-${planNumber(fields.get('plan').text ?? '1')}`
  );
}

/** Ids, whether they are written as a list or as `A-01, A-02`. */
export function idsIn(field: Field): string[] {
  return field.texts.flatMap((text) => text.split(',').flatMap((id) => id.trim().split(/\s\(|:\s/, 1)[0] || []));
}

export function pathsIn(field: Field): string[] {
  const entries = field.items[0] === field && field.keys.length === 0 ? (field.text ?? '').split(/,\s/) : undefined;
  return (entries ?? field.items.map((item) => item.get('path', 'file').text ?? item.text ?? '')).flatMap(
    (entry) => pathIn(entry) ?? [],
  );
}

function readTruth(item: Field): Truth {
  return {
    text: item.get('truth', 'text', 'statement').text ?? item.text ?? '',
    test: item.get('test').text,
    covers: idsIn(item.get('covers', 'requirement', 'requirements')).map(withPlainIds),
    line: item.line,
  };
}

function readArtifact(item: Field): Artifact[] {
  const written = item.get('path', 'file').text;
  const path = pathIn(written ?? item.text ?? '');
  // A bare item may be a sentence, which nothing can check.
  if (path === undefined || (written === undefined && /\s/.test(path))) return [];
  const exports = item.get('exports');
  return [
    {
      path,
      minLines: item.get('min_lines').number,
      contains: item.get('contains').texts[0],
      exports: exports.present ? idsIn(exports) : undefined,
      line: item.line,
    },
  ];
}

function readKeyLink(item: Field): KeyLink[] {
  const [from, to] = [item.get('from').text, item.get('to').text];
  return from && to ? [{ from, to, pattern: item.get('pattern').text, line: item.line }] : [];
}
