import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PrivateStore } from './private-store.ts';

/**
 * Makes `folder` the git folder of a repository with the user's history, branches and tags, and no remote.
 * `git clone` takes four processes, runs the user's hooks and copies every object of a shallow clone.
 */
export async function writeGitFolder(folder: string, store: PrivateStore): Promise<void> {
  const { repo, objectsDir } = store;
  const format = '--format=%(HEAD)%(objectname) %(refname)';
  const refs = await store.git(['for-each-ref', format, 'refs/heads', 'refs/tags', 'refs/remotes']);
  const branch = /^\*\S+ (.*)/m.exec(refs)?.[1];
  const files = {
    HEAD: `${branch ? `ref: ${branch}` : ((await repo.resolve('HEAD')) ?? 'ref: refs/heads/main')}\n`,
    config: configFor(repo.objectFormat),
    'packed-refs': refs && `${refs.replace(/^./gm, '')}\n`,
    'objects/info/alternates': `${objectsDir}\n`,
  };
  for (const path of ['refs', 'objects/info', 'info', 'hooks']) mkdirSync(join(folder, path), { recursive: true });
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  if (repo.isShallow) copyFileSync(join(repo.commonDir, 'shallow'), join(folder, 'shallow'));
}

/** Libraries that read git folders know the first version of the format best, and SHA-1 needs no other. */
function configFor(objectFormat: string): string {
  if (objectFormat === 'sha1') return '[core]\nrepositoryformatversion = 0\n';
  return `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${objectFormat}\n`;
}
