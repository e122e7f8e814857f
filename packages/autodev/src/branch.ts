import { coversPath } from '@pan/gates';
import { attempt } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';

const PREFIX = 'pan/autodev-';

/** The branch that the loop works on, and the only place where it commits. */
export class Branch {
  private constructor(
    readonly name: string,
    private readonly project: Project,
    /** What was uncommitted before the loop began. It is the user's, and stays out of the loop's commits. */
    private readonly foreign: ReadonlySet<string>,
  ) {}

  /** Named after the commit that it starts from, so that the same command finds it again. */
  static async enter(project: Project): Promise<Branch> {
    const { repo, isCode } = project;
    const [current, head, identity] = await Promise.all([repo.currentBranch(), repo.resolve('HEAD'), repo.identity()]);
    if (!identity)
      throw new PanError('no_identity', 'git does not know who commits here.', {
        fix: 'Set `git config user.name` and `git config user.email`.',
      });
    const name = current?.startsWith(PREFIX) ? current : `${PREFIX}${head?.slice(0, 7) ?? 'start'}`;
    if (name !== current) {
      // Hosts keep their settings in dot folders, which installing PAN has just edited.
      const edited = (await repo.uncommitted({ untracked: false })).filter(
        (path) => isCode(path) && !/(^|\/)\.[^/]+\//.test(path),
      );
      if (edited.length > 0) {
        throw new PanError(
          'uncommitted_changes',
          `There are uncommitted edits, which an agent could overwrite: ${edited.slice(0, 5).join(', ')}.`,
          { fix: 'Commit or stash them first.' },
        );
      }
      await repo.switchBranch(name);
    }
    return new Branch(name, project, new Set((await repo.uncommitted()).filter(isCode)));
  }

  /** Commits what is uncommitted, apart from the user's own files. `planned` paths are the phase's in any case. */
  async commit(message: string, planned: readonly string[] = []): Promise<string | null> {
    const { repo, planning, isCode } = this.project;
    const current = await repo.currentBranch();
    if (current !== this.name) {
      throw new PanError('left_branch', `An agent switched from ${this.name} to ${current ?? 'a detached HEAD'}.`, {
        fix: `See what it did there, then run \`git switch ${this.name}\` and start again.`,
      });
    }
    const commitsDocs = attempt('config', () => planning.config()).value?.commit_docs ?? true;
    const isOurs = (path: string): boolean =>
      isCode(path) ? !this.foreign.has(path) || planned.some((pattern) => coversPath(pattern, path)) : commitsDocs;
    return (
      (await repo.commit(message, (await repo.uncommitted()).filter(isOurs))) ?? (await repo.resolve('HEAD')) ?? null
    );
  }
}
