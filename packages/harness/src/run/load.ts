import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PanError } from '@pan/store';
import { asset } from '../assets.ts';
import { messageOf } from '../outcomes.ts';
import type { Scenario } from '../scenario.ts';
import type { RunLog } from './log.ts';

const SCENARIO_FILE = /\.scenario\.[cm]?[jt]s$/;

export interface Loaded {
  scenarios: Scenario[];
  source: NonNullable<RunLog['source']>;
}

/** The scenarios that modules export, alone or in lists. A folder stands for its `*.scenario.mjs` files. */
export async function loadScenarios(
  paths: readonly string[],
  cwd: string,
  only: readonly string[] = [],
): Promise<Loaded> {
  const files = paths.flatMap((path) => filesAt(resolve(cwd, path)));
  const found = new Set<Scenario>();
  for (const file of files) for (const scenario of await exportedBy(file)) found.add(scenario);
  const ids = [...found].map(({ id }) => id);
  const unknown = only.find((id) => !ids.includes(id));
  if (found.size === 0 || unknown !== undefined) {
    throw new PanError(
      'no_scenario',
      `There is no scenario ${unknown ? `named ${unknown} ` : ''}in ${paths.join(', ')}.`,
      {
        fix:
          found.size > 0 ? `Choose from: ${ids.join(', ')}.` : 'Export one from a file named like shop.scenario.mjs.',
      },
    );
  }
  const digest = files.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
  const scenarios = [...found].filter(({ id }) => only.length === 0 || only.includes(id));
  return { scenarios, source: { paths: [...paths], digest: digest.slice(0, 16) } };
}

function filesAt(path: string): string[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry)
    throw new PanError('no_scenario', `There is no ${path}.`, { fix: 'Name a scenario file, or a folder of them.' });
  if (!entry.isDirectory()) return [path];
  const isWanted = (child: { name: string; isDirectory(): boolean }): boolean =>
    child.isDirectory() ? !/^(\.|node_modules$)/.test(child.name) : SCENARIO_FILE.test(child.name);
  const names = readdirSync(path, { withFileTypes: true })
    .filter(isWanted)
    .map(({ name }) => name);
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

async function exportedBy(file: string): Promise<Scenario[]> {
  const importUrl: (url: string) => Promise<object> = createRequire(file)(asset('import.cjs'));
  const exported = await importUrl(pathToFileURL(file).href).catch((cause) => {
    const isTypeScript = cause?.code === 'ERR_UNKNOWN_FILE_EXTENSION';
    const fix = isTypeScript ? 'TypeScript takes Node 22.18 or later. Or name it .mjs.' : 'Mend the file.';
    throw new PanError('invalid_scenario', `${file} could not be loaded: ${messageOf(cause)}`, { fix, file, cause });
  });
  return Object.values(exported)
    .flat()
    .filter((value) => value?.id && (value.checks || value.controls));
}
