import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { detectSuites } from '../detect.ts';
import { isWithin } from '../paths.ts';
import { runSuite } from '../run/run-suite.ts';
import { type Package, withDependencies } from '../scripts/packages.ts';
import { stepsOf } from '../scripts/steps.ts';
import type { Step } from '../types.ts';
import { carry } from './carry.ts';
import { isUsed } from './output-use.ts';
import { isGenerated, isOutdated, type Output } from './outputs.ts';
import type { Site } from './site.ts';

const BUILD_TIMEOUT_MS = 600_000;
const BUILDS = ['build', 'compile', 'bundle', 'prepare', 'prepack'];
const GENERATES = ['generate', 'codegen', 'gen', ...BUILDS];

/** Carries over the build output that is up to date. Builds the rest again, unless nothing uses it or a suite will. */
export async function provideOutputs(site: Site, outputs: Output[]): Promise<void> {
  const outdated = outputs.filter((output) => isOutdated(site, output));
  // A newer time does not show that it was built from the edited source: it may have been touched, or patched by hand.
  const unproven = outputs.filter((output) => !outdated.includes(output) && site.edited?.some(output.isInput));
  const wanted = await toBuild(site, [...outdated, ...unproven]);
  for (const output of outputs) if (!outdated.includes(output) && !wanted.includes(output)) carry(site, output.path);

  const order: (Package | undefined)[] = withDependencies(site.packages, site.packages);
  const tried = new Set<string>();
  for (const output of wanted.toSorted((a, b) => order.indexOf(a.owner) - order.indexOf(b.owner))) {
    const exists = (): boolean => existsSync(join(site.root, output.path));
    const scripts = buildScripts(site, output);
    for (const { dir, name } of scripts) {
      if (exists() || tried.has(`${dir}#${name}`)) continue;
      tried.add(`${dir}#${name}`);
      await runScript(site, dir, name);
    }
    if (exists()) continue;
    if (unproven.includes(output)) {
      carry(site, output.path);
      continue;
    }
    const why = scripts[0] ? `\`npm run ${scripts[0].name}\` did not make it again` : 'no build script makes it again';
    site.missing.push(`The ignored ${output.path} was left out: it was built from other source, and ${why}.`);
  }
}

async function toBuild(site: Site, outputs: Output[]): Promise<Output[]> {
  if (outputs.length === 0) return [];
  const steps = (site.suites ?? (await detectSuites(site.files))).flatMap((suite) => suite.steps);
  return outputs.filter(
    (output) => !steps.some((step) => builds(step, output)) && (isRunFrom(steps, output) || isUsed(site, output)),
  );
}

/** A build at a workspace's root is taken to build the members too, unless it is a bare compiler. */
function builds({ kind, dir, command }: Step, output: Output): boolean {
  const home = output.owner?.dir ?? '';
  if (kind !== 'build' || isGenerated(output)) return false;
  return (
    dir === home ||
    (isWithin(dir, home) && !/^(?!tsc (?:-b|--build))(?:tsc|tsup|rollup|esbuild|vite|babel)\b/.test(command))
  );
}

function isRunFrom(steps: Step[], { path }: Output): boolean {
  const name = path.split('/').at(-1) ?? '';
  return steps.some(({ kind, command }) => kind !== 'check' && command.split(/[\s/'"=]/).includes(name));
}

/** The owner's own build script, then the root's. */
function buildScripts({ packages }: Site, output: Output): { dir: string; name: string }[] {
  return [...new Set([output.owner, packages.find(({ dir }) => dir === '')])].flatMap((owner) => {
    const name = (isGenerated(output) ? GENERATES : BUILDS).find((script) => owner && script in owner.scripts);
    return owner && name ? [{ dir: owner.dir, name }] : [];
  });
}

async function runScript({ root, files, env, signal }: Site, dir: string, name: string): Promise<void> {
  const command = `npm run ${name}`;
  const steps = (await stepsOf(command, dir, files)).filter(({ kind }) => kind === 'build' || kind === 'other');
  await runSuite(
    { dir, command, runners: [], steps },
    { root, env, timeoutMs: BUILD_TIMEOUT_MS, ...(signal && { signal }) },
  );
}
