import { createFolder } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { expect, test } from 'vitest';
import { findInstallation, hostNamed, hosts } from '../src/index.ts';

test('an unknown host is refused with the names of the known ones', () => {
  expect(() => hostNamed('clod')).toThrow(
    expect.objectContaining({ code: 'unknown_host', fix: expect.stringContaining('claude') }),
  );
});

test.each(hosts)('an installation for $name counts only when it is whole, and the local one first', (host) => {
  const files = Object.entries(host.render(loadPrompts(), { pan: 'pan', hook: 'pan-hook' }));
  const [project, home] = [createFolder(), createFolder()];
  const where = { root: project.root, env: { HOME: home.root } };
  const folders = { local: project.path(host.layout.projectFolder), global: host.layout.userFolder(where.env) };
  const put = (into, folder, some) =>
    into.write(Object.fromEntries(some.map(([path, text]) => [`${folder.slice(into.root.length)}/${path}`, text])));

  put(project, folders.local, files.slice(1));
  expect(findInstallation(host, where)).toBeUndefined();
  put(home, folders.global, files);
  expect(findInstallation(host, where)).toEqual({ scope: 'global', folder: folders.global });
  put(project, folders.local, files);
  expect(findInstallation(host, where)).toEqual({ scope: 'local', folder: folders.local });
});
