import { posix } from 'node:path';
import { type Repo, Workbench } from '@pan/repo';
import * as z from 'zod';
import { parseYamlFile } from './yaml-file.ts';

export const SETTINGS_FILE = 'apps/steward/steward.yaml';

const text = z.string().min(1);
const path = text.overwrite(posix.normalize);
const canary = z.strictObject({ file: path, from: text, to: z.string(), test: path });
const settings = z.strictObject({
  monthly_usd: z.number().min(0),
  unlock_after: z.int().min(0),
  build: text.optional(),
  test: text,
  test_timeout: z.number().positive().optional(),
  product: z.array(text).min(1),
  scenarios: z.array(text).default([]),
  canaries: z.array(canary).min(1),
});

export type Canary = z.infer<typeof canary>;
export type Settings = z.infer<typeof settings>;

/** Always from a commit, so that no change is judged by rules of its own making. */
export function settingsAt(repo: Repo, commit: string | undefined): Promise<Settings> {
  return Workbench.use(repo, async (bench) => {
    const tree = await bench.tree(commit);
    return parseYamlFile(`${SETTINGS_FILE} at ${commit?.slice(0, 7)}`, await tree.read(SETTINGS_FILE), settings);
  });
}
