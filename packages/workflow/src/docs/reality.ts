import { basename, dirname, extname, join } from 'node:path/posix';
import type { Planning } from '@pan/planning';
import { groupBy } from '@pan/usage';
import type { Codebase } from '../codebase/codebase.ts';
import { anchorsIn } from './anchors.ts';
import type { Claim } from './claims.ts';

export interface Verdict {
  /** The file that the claim is about, if that is there. */
  file?: string;
  fault?: { code: string; message: string; fix: string; missing?: string; isDoubtful?: true };
}

/** Holds what a document claims to the project as it is. Where a claim may be about something else, it says nothing. */
export class Reality {
  readonly #disk: Planning['disk'];
  readonly #codebase: Codebase;
  readonly #byName: Map<string, string[]>;
  readonly #anchors = new Map<string, Set<string>>();
  readonly #manifests: string[];
  /** Each with its slash. Hidden ones hold what tools write, and docs name such files before they exist. */
  readonly #topFolders: Set<string>;

  constructor({ disk }: Planning, codebase: Codebase) {
    this.#disk = disk;
    this.#codebase = codebase;
    this.#byName = groupBy(codebase.files, (path) => basename(path));
    this.#topFolders = new Set(codebase.files.flatMap((path) => /^[^./][^/]*\//.exec(path) ?? []));
    this.#manifests = (this.#byName.get('package.json') ?? []).map((path) => codebase.text(path));
  }

  judge(claim: Claim, doc: string): Verdict {
    if (claim.kind === 'link') return this.#link(claim, doc);
    if (claim.kind === 'path') return this.#path(claim, doc);
    if (this.#manifests.length === 0 || this.#manifests.some((text) => text.includes(`"${claim.name}"`))) return {};
    const message = `No package.json has a script named ${claim.name}.`;
    // A tutorial names the scripts of its reader's project.
    return { fault: { code: 'script_missing', message, fix: 'Name the script that does this now.', isDoubtful: true } };
  }

  #link({ path, anchor, written }: Claim & { kind: 'link' }, doc: string): Verdict {
    const target = path === '' ? doc : join(path.startsWith('/') ? '.' : dirname(doc), path);
    const file = [target, `${target.replace(/\.html$|\/$/, '')}.md`].find((one) => this.#exists(one));
    // A site's generator, or the forge, gives such links a meaning of its own.
    const isRoute = path.startsWith('/') || target.startsWith('..') || /^(?:\.html)?$/.test(extname(target));
    if (!file) return isRoute ? {} : this.#missing('link_broken', `The link to ${written} leads nowhere.`, target);
    if (!anchor || !file.endsWith('.md') || this.#anchorsOf(file).has(anchor.toLowerCase())) return { file };
    const message = `${file} has no heading for #${anchor}.`;
    return { file, fault: { code: 'anchor_missing', message, fix: 'Link to the heading as it is now.' } };
  }

  #path({ path, lastLine, written }: Claim & { kind: 'path' }, doc: string): Verdict {
    const places = [path, join(dirname(doc), path)];
    const ending = `/${path}`;
    const file =
      places.find((one) => this.#exists(one)) ?? this.#byName.get(basename(path))?.find((one) => one.endsWith(ending));
    if (!file) {
      const isOurs = this.#topFolders.has(path.slice(0, path.indexOf('/') + 1));
      const isFile = /^\.[a-z]\w*$/i.test(extname(path));
      return isOurs && isFile ? this.#missing('path_missing', `There is no ${path}.`, path) : {};
    }
    if (lastLine === undefined || !(this.#codebase.isReadable(file) || file.endsWith('.md'))) return { file };
    const lines = this.#textOf(file).trimEnd().split('\n').length;
    if (lastLine <= lines) return { file };
    const message = `${written} is past the end of the file, which has ${lines} lines.`;
    return { file, fault: { code: 'line_missing', message, fix: 'Cite the line as it is now.' } };
  }

  #missing(code: string, message: string, missing: string): Verdict {
    const [namesake, ...others] = this.#byName.get(basename(missing)) ?? [];
    const fix = namesake && others.length === 0 ? `It may be ${namesake} now.` : 'Name what replaced it, or drop it.';
    return { fault: { code, message, fix, missing } };
  }

  #exists(path: string): boolean {
    // Asking the disk about a path that runs through a file throws.
    const throughFile = path.split('/').some((_, at, parts) => this.#codebase.has(parts.slice(0, at).join('/')));
    return this.#codebase.has(path) || (!throughFile && path.length < 255 && this.#disk.exists(path));
  }

  #textOf(file: string): string {
    return this.#codebase.has(file) ? this.#codebase.text(file) : this.#disk.read(file);
  }

  #anchorsOf(file: string): Set<string> {
    const anchors = this.#anchors.get(file) ?? anchorsIn(this.#textOf(file), file);
    this.#anchors.set(file, anchors);
    return anchors;
  }
}
