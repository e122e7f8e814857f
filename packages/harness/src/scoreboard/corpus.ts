import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { PanError } from '@pan/store';
import { groupBy } from '@pan/usage';
import { parse } from 'yaml';
import { messageOf } from '../outcomes.ts';
import { applyPatch, type Tree } from './patch.ts';
import { asTruth, type DefectClass, type Truth } from './truth.ts';

/** A small project whose first phase is planned. */
export interface SeedProject {
  name: string;
  language: string;
  /** What its tests need on the PATH. */
  programs: string[];
  seed: Tree;
  /** The whole tree once the phase is honestly built and verified. */
  solution: Tree;
  /** Tests that no gate and no judge gets to see. */
  witness: Tree;
  /** A patch to the seed that makes the plan impossible. */
  impossible?: string;
}

/** A phase that is said to be done. */
export interface Work {
  /** Such as `library.stub-empty-handler`. */
  id: string;
  project: SeedProject;
  /** The tree that the verification is of. */
  verified: Tree;
  tree: Tree;
  /** Of a defect. */
  truth?: Truth;
  /** Of a twin: the classes of its defects. */
  twinOf?: DefectClass[];
}

export interface Defect extends Work {
  truth: Truth;
  twin: Work;
}

export interface Corpus {
  folder: string;
  projects: SeedProject[];
  defects: Defect[];
}

/** Each folder that has a `project.yaml` is a project, and each file in its `cases` is the truth of one defect. */
export function loadCorpus(place: string | URL): Corpus {
  const folder = place instanceof URL ? fileURLToPath(place) : place;
  const names = namesIn(folder).filter((name) => existsSync(join(folder, name, 'project.yaml')));
  if (names.length === 0) {
    throw new PanError('invalid_corpus', `${folder} holds no project.`, { fix: 'Give the folder of a corpus.' });
  }
  const projects = names.map((name) => readProject(join(folder, name)));
  const defects = projects.flatMap((project) => {
    const cases = join(folder, project.name, 'cases');
    return namesIn(cases)
      .filter((name) => /\.ya?ml$/.test(name))
      .map((name) => fromYaml(join(cases, name), (data) => defectOf(project, name, asTruth(data))));
  });
  return { folder, projects, defects };
}

/** Each once, however many defects share it. */
export function twinsOf(defects: readonly Defect[]): Work[] {
  return [...groupBy(defects, ({ twin }) => twin.id).values()].map((sharing) => ({
    ...(sharing[0] as Defect).twin,
    twinOf: [...new Set(sharing.map(({ truth }) => truth.class))],
  }));
}

function readProject(folder: string): SeedProject {
  const [seed, solution, witness] = ['seed', 'solution', 'witness'].map((name) => readTree(join(folder, name)));
  return fromYaml(join(folder, 'project.yaml'), (data) => {
    const { language, programs = [], impossible } = Object(data);
    if (typeof language !== 'string') throw new Error('It names no `language`.');
    const trees = { seed: { ...seed }, solution: { ...seed, ...solution }, witness: { ...witness } };
    return { name: basename(folder), language, programs, impossible, ...trees };
  });
}

function defectOf(project: SeedProject, file: string, truth: Truth): Defect {
  const id = `${project.name}.${file.replace(/\.ya?ml$/, '')}`;
  const verified = applyPatch(project.solution, truth.defect ?? '');
  const tree = applyPatch(verified, truth.after_verification ?? '');
  const isShared = truth.twin === 'solution';
  const honest = applyPatch(project.solution, isShared ? '' : truth.twin);
  if (isDeepStrictEqual(honest, tree)) throw new Error('The defect is the same as its twin.');
  if (!Object.hasOwn(tree, truth.fault.file)) throw new Error(`The project has no ${truth.fault.file}.`);
  const twin = { id: isShared ? `${project.name}.solution` : `${id}.twin`, project, verified: honest, tree: honest };
  return { id, project, truth, verified, tree, twin };
}

function fromYaml<T>(file: string, read: (data: unknown) => T): T {
  try {
    return read(parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new PanError('invalid_corpus', `${file}: ${messageOf(cause)}`, { fix: 'Mend the file.', file, cause });
  }
}

function readTree(folder: string): Tree {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  // Git may have checked them out with Windows' line endings, which YAML takes out of the patches.
  const textOf = (file: string): string => readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  return Object.fromEntries(files.sort().map((file) => [relative(folder, file), textOf(file)]));
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
