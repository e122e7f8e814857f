import type { Briefing } from '../assignment.ts';
import { list } from '../sections.ts';

export const release: Briefing = {
  async project({ planning: { root } }) {
    const [{ latestTag, Repo }, { listRequests }] = await Promise.all([
      import('@pan/repo'),
      import('../../release/index.ts'),
    ]);
    const repo = await Repo.open(root);
    const [branch, trunk, dirty, requests] = await Promise.all([
      repo.currentBranch(),
      repo.defaultBranch(),
      repo.uncommitted(),
      listRequests({ cwd: root }),
    ]);
    const tag = trunk && (await latestTag(repo, trunk.refs[0] ?? trunk.name));
    return {
      task: 'Make the request that the message which started you asks for: a merge, a tag or a rollback.',
      sections: [
        list('The repository', [
          `Current branch: ${branch ?? 'none'}`,
          `Default branch: ${trunk?.name ?? 'none'}`,
          `Its latest tag: ${tag ?? 'none'}`,
        ]),
        list('Uncommitted files', dirty.slice(0, 20)),
        list(
          'Requests that wait for a person',
          requests.map(({ code, summary }) => `${code}: ${summary}`),
        ),
      ],
    };
  },
};
