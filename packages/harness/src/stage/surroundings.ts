import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Surroundings } from '@pan/model-double';
import type { Setup } from '../scenario.ts';
import { cacheFolder } from './cache.ts';
import type { Stage } from './stage.ts';

const PROMPT_FILE = /\.(md|toml)$/;
const NO_PROMPTS = new Set(['node_modules', '.git', '.planning']);

/** What a cassette has to know of a stage on which the product has just been installed. */
export function surroundingsOf(stage: Stage, { product, ignore }: Setup): Surroundings {
  const { project, home } = stage;
  const places = {
    trial: dirname(project.root),
    cache: cacheFolder(),
    ...(product && { product: stage.product.root }),
  };
  // The product's own files come first, since drift names the first that fits, and those are the ones people edit.
  const prompts = [
    ...(product?.prompts ? promptsIn(stage.product.path(product.prompts)) : []),
    ...promptsIn(project.root),
    ...promptsIn(home.root).map(([path, text]) => [`~/${path}`, text]),
  ];
  return { places, prompts: Object.fromEntries(prompts), ignore };
}

function promptsIn(root: string, folder = root): [path: string, text: string][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NO_PROMPTS.has(entry.name) ? [] : promptsIn(root, path);
    return entry.isFile() && PROMPT_FILE.test(path) ? [[relative(root, path), readFileSync(path, 'utf8')]] : [];
  });
}
