import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const PUBLISHED = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) }))
  .filter((manifest) => !manifest.private);

export const LIBRARIES = PUBLISHED.filter(({ exports }) => exports);

export const tarballOf = ({ name, version }) => `${name.replace('@pan/', 'pan-')}-${version}.tgz`;
