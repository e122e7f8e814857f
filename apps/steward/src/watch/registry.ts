import { runProcess } from '@pan/runners';
import { PanError } from '@pan/store';
import { fetchIfChanged } from './conditional.ts';

export interface Releases {
  tags: Record<string, string | undefined>;
  versions: string[];
}

/** The registry that npm itself would ask in this folder. */
export async function npmRegistry(cwd: string): Promise<string> {
  let url = '';
  const onLine = (line: string, stream: string): void => {
    if (stream === 'stdout') url ||= line.trim();
  };
  await runProcess('npm config get registry --no-update-notifier', { cwd, onLine });
  if (URL.canParse(url)) return url;
  throw new PanError('no_registry', 'npm names no registry.', { fix: 'Give one with --registry.' });
}

export function releasesOf(name: string, registry: string, cache: string, signal?: AbortSignal): Promise<Releases> {
  return fetchIfChanged(cache, {
    url: `${registry.replace(/\/+$/, '')}/${name.replace('/', '%2f')}`,
    signal,
    // The short form, without each version's README.
    accept: 'application/vnd.npm.install-v1+json',
    keep(body) {
      const { 'dist-tags': tags, versions } = JSON.parse(body);
      if (!tags || !versions) throw new Error('it lists no releases');
      return { tags, versions: Object.keys(versions) };
    },
  });
}
