import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withPnpm } from '../pnpm.mjs';
import { PUBLISHED, tarballOf } from './workspace.ts';

/** Packs every public package as a release would, and serves the tarballs as npm's registry does, on loopback. */
export default async function serve({ provide }) {
  const tarballs = mkdtempSync(join(tmpdir(), 'tarballs-'));
  const filters = PUBLISHED.map(({ name }) => `--filter=${name}`).join(' ');
  withPnpm(`pnpm ${filters} pack --pack-destination=${tarballs}`);

  const server = createServer(({ url, headers }, response) => {
    const asked = decodeURIComponent(url.slice(1));
    const found = PUBLISHED.find((manifest) => [manifest.name, tarballOf(manifest)].includes(asked));
    if (!found) return response.writeHead(404).end();
    const file = join(tarballs, tarballOf(found));
    if (asked !== found.name) return createReadStream(file).pipe(response);
    const packed = JSON.parse(execFileSync('tar', ['-xzOf', file, 'package/package.json'], { encoding: 'utf8' }));
    const dist = { tarball: `http://${headers.host}/${tarballOf(found)}` };
    const { name, version } = packed;
    response.end(
      JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: { ...packed, dist } } }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  provide('registry', `http://127.0.0.1:${server.address().port}`);
  provide('tarballs', tarballs);

  return () => {
    server.close();
    rmSync(tarballs, { recursive: true });
  };
}
