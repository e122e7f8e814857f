import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PACKAGES = { 'pan-wizard': 'pan-wizard', 'gsd-core': '@opengsd/gsd-core', stryker: '@stryker-mutator/core' };

export type PeerName = keyof typeof PACKAGES;

export interface Peer {
  name: PeerName;
  version: string;
  /** Of its package. */
  folder: string;
}

/** The peers at a path: a package's folder, any file or bin of it, or a folder that has some of them installed. */
export function peersAt(path: string): Peer[] {
  if (!existsSync(path)) throw new Error(`${path} does not exist.`);
  const real = realpathSync(path);
  const installed = Object.values(PACKAGES).flatMap((name) =>
    ['', 'node_modules', 'lib/node_modules'].map((folder) => join(real, folder, name)),
  );
  const peers = [...foldersUpFrom(real), ...installed].flatMap((folder) => peerIn(folder) ?? []);
  if (peers.length === 0) throw new Error(`${path} has none of ${Object.values(PACKAGES).join(', ')}.`);
  return peers;
}

function foldersUpFrom(path: string): string[] {
  return path === dirname(path) ? [] : [path, ...foldersUpFrom(dirname(path))];
}

function peerIn(folder: string): Peer | undefined {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return undefined;
  const { name: packageName, version } = JSON.parse(readFileSync(manifest, 'utf8'));
  const name = (Object.keys(PACKAGES) as PeerName[]).find((peer) => PACKAGES[peer] === packageName);
  return name && { name, version, folder: realpathSync(folder) };
}
