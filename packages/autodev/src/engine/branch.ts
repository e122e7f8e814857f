import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { coversPath } from '@pan/gates';
import { someOf } from '@pan/page/words';
import { isScratchFile } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { ownIgnoredFiles, SMALL } from '../ignored.ts';
import { stopFiles } from './stop-file.ts';

const PREFIX = 'pan/autodev-';
const OWN_BRANCH = /^pan\/autodev-[^-]+$/;

/** Hosts keep their settings in dot folders and in these files, which installing PAN leaves uncommitted. */
export const HOST_FILES = /(^|\/)(\.[^/]+\/|(\.mcp\.json|opencode\.jsonc?|AGENTS\.md|GEMINI\.md)$)/;

/** A working tree on a branch of the loop's: the only kind of place where it commits. */
export class Branch {
  constructor(
    readonly project: Project,
    readonly name: string,
    /** What was uncommitted before the loop began. It is the user's, and stays out of the loop's commits. */
    readonly foreign: ReadonlySet<string>,
    /** The user's small ignored files. They stay out too, should an agent stop git from ignoring them. */
    readonly ignored: readonly string[] = [],
  ) {}

  /** Unless one is chosen, named after the commit that it starts from, so that the same command finds it again. */
  static async nameFor({ repo }: Project, chosen?: string): Promise<string> {
    if (chosen !== undefined) {
      if (chosen !== (await repo.defaultBranch())?.name) return chosen;
      throw new PanError('usage', `The loop does not work on ${chosen}.`, { fix: 'Name another branch.' });
    }
    const [current, head] = await Promise.all([repo.currentBranch(), repo.resolve('HEAD')]);
    return current && OWN_BRANCH.test(current) ? current : `${PREFIX}${head?.slice(0, 7) ?? 'start'}`;
  }

  /** Switches to the branch, unless that could lose something. */
  static async enter(project: Project, name: string): Promise<Branch> {
    const { repo, isCode } = project;
    const [current, tracked] = await Promise.all([
      repo.currentBranch(),
      repo.uncommitted({ untracked: false }),
      project.committer(),
    ]);
    const edited = tracked.filter((path) => isCode(path) && !HOST_FILES.test(path));
    if (edited.length > 0) {
      const message = `There are uncommitted edits, which an agent could overwrite: ${someOf(edited)}.`;
      throw new PanError('uncommitted_changes', message, { fix: 'Commit or stash them first.' });
    }
    if (name !== current) await repo.switchBranch(name);
    const [uncommitted, ignored] = await Promise.all([repo.uncommitted(), ownIgnoredFiles(project, SMALL)]);
    return new Branch(project, name, new Set(uncommitted.filter(isCode)), ignored);
  }

  /** The user's files that the work has no claim on. */
  untouchable(planned: readonly string[]): string[] {
    const isPlanned = (path: string): boolean => planned.some((pattern) => coversPath(pattern, path));
    return [
      ...[...this.foreign].filter((path) => !isPlanned(path)),
      ...this.ignored.filter((path) => !planned.includes(path)),
    ];
  }

  /** The user's files that nobody has touched since then, in epoch milliseconds. */
  untouchedSince(time: number): Set<string> {
    const changedAt = (path: string): number | undefined =>
      lstatSync(join(this.project.repo.root, path), { throwIfNoEntry: false })?.ctimeMs;
    return new Set([...this.foreign].filter((path) => (changedAt(path) ?? time) < time));
  }

  /** Commits what is uncommitted, apart from the user's own files, and returns HEAD. */
  async commit(subject: string, planned: readonly string[] = []): Promise<string | null> {
    const { repo, planning, isCode, commitsDocs } = this.project;
    const others = new Set([
      ...this.untouchable(planned),
      ...stopFiles(planning).map((file) => this.project.inRepo(file)),
    ]);

    const paths = (await repo.uncommitted()).filter(
      // A path that ends in a slash is another repository inside this one.
      (path) => !others.has(path) && !path.endsWith('/') && (isCode(path) || (commitsDocs && !isScratchFile(path))),
    );
    return (await repo.commit(subject, paths)) ?? (await repo.resolve('HEAD')) ?? null;
  }

  /** The same, for when a project's hooks may refuse: what they said, if they did. */
  tryCommit(subject: string): Promise<string | undefined> {
    return this.commit(subject).then(() => undefined, refusalIn);
  }
}

export function refusalIn(error: unknown): string {
  if (error instanceof PanError && error.message.startsWith('git commit failed')) return error.message;
  throw error;
}
