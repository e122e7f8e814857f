import { relative, resolve, sep } from 'node:path';
import { PanError } from '@pan/store';
import { type Config, defaultConfig, parseConfig } from '../config/config.ts';
import { type CoreFile, coreFileKind, phaseOfDirectory } from '../names.ts';
import { normalisePhaseId } from '../phase-id.ts';
import { type Plan, parsePlan } from '../plan/plan.ts';
import { parseSummary, type Summary } from '../plan/summary.ts';
import { parseVerification, type Verification } from '../plan/verification.ts';
import { attempt, need, type Read } from '../read.ts';
import { parseRequirements, type Requirements } from '../requirements/requirements.ts';
import { parseRoadmap } from '../roadmap/roadmap.ts';
import type { Roadmap, RoadmapPhase } from '../roadmap/types.ts';
import { parseState, type State } from '../state/state.ts';
import { ParseCache, type Parser } from './cache.ts';
import { Disk, decode } from './disk.ts';
import { archivedDirectories, chooseDirectory, type PhaseListing, phaseDirectories, readFolder } from './listing.ts';
import { type Location, locate, locationToBe } from './locate.ts';

export interface FindOptions {
  /** A planning folder other than the nearest `.planning`. */
  planningDir?: string;
  /** Reuse earlier parses of unchanged files. For commands that only show things, never for a gate. */
  cache?: boolean;
}

interface PhasePlace {
  id: string;
  entry: RoadmapPhase;
  directory: string | undefined;
}

export interface Phase extends PhaseListing {
  plans: { id: string; plan: Read<Plan>; summary?: Read<Summary> }[];
  verification?: Read<Verification>;
}

/**
 * A planning folder. Every call reads the disk as it is then, and only the files that it needs.
 * Paths that it gives and takes are relative to `root`, with forward slashes.
 */
export class Planning {
  /** The project's folder, absolute. */
  readonly root: string;
  /** The planning folder, absolute. */
  readonly dir: string;
  /** The planning folder from `root`: usually `.planning`. */
  readonly folder: string;
  readonly disk: Disk;

  private readonly cache: ParseCache | undefined;
  private readonly parsed = new Map<string, { bytes: Buffer; parse: Parser<unknown>; value: unknown }>();

  private constructor({ root, dir }: Location, cache: boolean) {
    this.cache = cache ? new ParseCache(root) : undefined;
    this.root = root;
    this.dir = dir;
    this.folder = relative(root, dir).replaceAll(sep, '/') || '.';
    this.disk = new Disk(root);
  }

  /** Searches upward from `cwd`, and not beyond the root of its repository. */
  static find(cwd: string, { planningDir, cache = false }: FindOptions = {}): Planning | undefined {
    const location = locate(cwd, planningDir);
    return location && new Planning(location, cache);
  }

  /** The same, for a caller that cannot go on without one. */
  static open(cwd: string, options?: FindOptions): Planning {
    const planning = Planning.find(cwd, options);
    if (planning) return planning;
    throw new PanError('no_planning', `There is no .planning folder in ${resolve(cwd)} or above it.`, {
      fix: 'Run this inside a planned project, or name its folder with --planning-dir.',
    });
  }

  /** The same, for a step that can come before any planning. The folder may not exist, and this does not make it. */
  static openOrNew(cwd: string, options?: FindOptions): Planning {
    return Planning.find(cwd, options) ?? new Planning(locationToBe(cwd), false);
  }

  /** The name for a new document, in the letter case of the tree's roadmap: `STATE.md` or `state.md`. */
  documentName(stem: string): string {
    const example = this.file('roadmap') ?? this.file('project') ?? this.file('state') ?? '';
    return `${/[A-Z]\.md$/.test(example) ? stem.toUpperCase() : stem}.md`;
  }

  /** The path of a core file, in whichever letter case it has. */
  file(kind: CoreFile): string | undefined {
    const name = this.disk.list(this.folder).files.find((candidate) => coreFileKind(candidate) === kind);
    return name && `${this.folder}/${name}`;
  }

  /** Where a core file is, or would be created. */
  pathFor(kind: CoreFile): string {
    return this.file(kind) ?? `${this.folder}/${kind === 'config' ? 'config.json' : this.documentName(kind)}`;
  }

  /** Defaults if there is no file. Like the next three, it throws if the file is there and cannot be read. */
  config(): Config {
    return this.core('config', parseConfig) ?? defaultConfig();
  }

  roadmap(): Roadmap | undefined {
    return this.core('roadmap', parseRoadmap);
  }

  needRoadmap(): Roadmap {
    const roadmap = this.roadmap();
    if (roadmap) return roadmap;
    throw new PanError('roadmap_missing', `${this.folder} has no roadmap.`, {
      fix: `Write ${this.pathFor('roadmap')}, with a heading such as "### Phase 1: Name" for each phase.`,
    });
  }

  requirements(): Requirements | undefined {
    return this.core('requirements', parseRequirements);
  }

  state(): State | undefined {
    return this.core('state', parseState);
  }

  /** The phases of the open milestone, in the order of work. The roadmap defines them; folders do not. */
  phases(roadmap: Roadmap | undefined = this.roadmap()): PhaseListing[] {
    return this.places(roadmap).map((place) => this.list(place));
  }

  /** Where those phases are, without a look into their folders. */
  places(roadmap: Roadmap | undefined = this.roadmap()): PhasePlace[] {
    const directories = phaseDirectories(this.disk, `${this.folder}/phases`);
    const open = roadmap?.phases.filter(({ standing }) => standing === 'open') ?? [];
    return open.map((entry) => this.place(entry, directories));
  }

  /** Any phase that the roadmap lists or that has a folder, without reading its files. */
  findPhase(name: string): PhaseListing | undefined {
    const id = normalisePhaseId(name) ?? phaseOfDirectory(name);
    const directories = phaseDirectories(this.disk, `${this.folder}/phases`);
    const listed = this.roadmap()?.phases ?? [];
    const entry =
      listed.find((phase) => phase.id === id && phase.standing !== 'shipped') ??
      listed.findLast((phase) => phase.id === id);
    if (entry?.standing === 'shipped')
      return this.list(this.place(entry, new Map([...directories, ...archivedDirectories(this.disk, this.folder)])));
    if (entry) return this.list(this.place(entry, directories));
    const directory = chooseDirectory(this.disk, directories.get(id ?? '') ?? [], '');
    if (id !== undefined && directory) {
      const slug = directory.replace(/^.*\/\D*[\d.]+[a-z]?-?/i, '');
      return { id, number: id, name: slug, ticked: false, ...readFolder(this.disk, directory, id) };
    }
    return undefined;
  }

  /** The same, for a caller that cannot go on without it. */
  listing(name: string): PhaseListing {
    const phase = this.findPhase(name);
    if (phase) return phase;
    const listed = this.roadmap()?.phases ?? [];
    const known =
      listed.length > 0
        ? listed.filter(({ standing }) => standing !== 'shipped').map(({ number }) => number)
        : [...phaseDirectories(this.disk, `${this.folder}/phases`).keys()];
    throw new PanError(
      'unknown_phase',
      `There is no phase ${name}. ${known.length > 0 ? `The phases are ${known.join(', ')}.` : 'No phase is open.'}`,
      {
        fix: 'Name a phase of the roadmap, or add one with `pan phase add <name>`.',
      },
    );
  }

  /** A phase with its plans, summaries and verification. A file that cannot be read is given as its error. */
  phase(name: string): Phase {
    const listing = this.listing(name);
    return {
      ...listing,
      plans: listing.planFiles.map(({ id, file, summary }) => ({
        id,
        plan: this.read(file, parsePlan),
        summary: summary === undefined ? undefined : this.read(summary, parseSummary),
      })),
      verification:
        listing.verificationFile === undefined ? undefined : this.read(listing.verificationFile, parseVerification),
    };
  }

  /** A file that is read again is parsed again only if its bytes differ, so callers must not change what they get. */
  read<T>(file: string, parse: Parser<T>): Read<T> {
    return attempt(file, () => {
      const [bytes, last] = [this.disk.bytes(file), this.parsed.get(file)];
      if (last?.parse === parse && last.bytes.equals(bytes)) return last.value as T;
      const value = this.cache ? this.cache.parse(bytes, file, parse) : parse(decode(bytes, file), file);
      this.parsed.set(file, { bytes, parse, value });
      return value;
    });
  }

  /** With a cache, skips `work` while the files that it read are unchanged. It must read through `disk` alone. */
  async remember<T>(question: string, work: () => T | Promise<T>): Promise<T> {
    // An answer within another is worked out, so that the outer one learns what it rests on.
    if (!this.cache || this.disk.isTracing) return work();
    return this.cache.answer(`${this.folder} ${question}`, () => this.disk.trace(work));
  }

  private core<T>(kind: CoreFile, parse: Parser<T>): T | undefined {
    const file = this.file(kind);
    return file === undefined ? undefined : need(this.read(file, parse));
  }

  private place(entry: RoadmapPhase, directories: Map<string, string[]>): PhasePlace {
    return { id: entry.id, entry, directory: chooseDirectory(this.disk, directories.get(entry.id) ?? [], entry.name) };
  }

  private list({ entry, directory }: PhasePlace): PhaseListing {
    const { id, number, name, ticked } = entry;
    return { id, number, name, ticked, entry, ...readFolder(this.disk, directory, id) };
  }
}
