import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Suite } from '@pan/runners';
import type { GateContext } from '../../gate.ts';
import { blame } from '../wiring/blame.ts';
import { hostOf, type Numbered, wire } from '../wiring/wire.ts';
import { emptySurvey, type Survey, takeSurvey } from './survey.ts';

/** All the mutants that can be, compiled in at once. */
export interface Staged extends Survey {
  wired: Set<Numbered>;
  /** The compiler refused these. */
  invalid: Set<Numbered>;
  /** Why no run in the scratch folder proves anything, if that is so. */
  leak: string | undefined;
}

/** A compiler reports errors of a later pass only when the earlier ones are gone. */
const MAX_BUILDS = 8;

/** Builds the change with its mutants behind switches, leaves out those that keep it from compiling, and runs `work` on it. */
export async function withSwitches<T>(
  { lab, signal }: GateContext,
  suites: readonly Suite[],
  sites: readonly Numbered[],
  work: (staged: Staged) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'pan-'));
  const strays = join(folder, 'strays');
  const invalid = new Set<Numbered>();
  let wired = sites.filter(hostOf);
  try {
    for (let builds = 1; wired.length > 0 && builds <= MAX_BUILDS; builds++) {
      const files = [...new Set(wired.map(({ node }) => node.file))];
      const texts = new Map(
        files.map((file) => [
          file.path,
          wire(
            file,
            wired.filter(({ node }) => node.file === file),
            strays,
          ),
        ]),
      );
      const tree = await lab.mix('head', new Map([...texts].map(([path, { text }]) => [path, text])));
      const survey = emptySurvey();
      const done = await lab.stage(tree, suites, async ({ root, furnishing, timeoutMs }) => {
        const [leak] = furnishing.leaks;
        try {
          if (!leak) await takeSurvey(survey, suites, { root, env: furnishing.env, timeoutMs, signal, folder }, strays);
          return (
            survey.compileErrors.length === 0 && {
              result: await work({ ...survey, wired: new Set(wired), invalid, leak }),
            }
          );
        } finally {
          await Promise.all(survey.rigs.map(({ rig }) => rig.close()));
        }
      });
      if (done) return done.result;
      const blamed = blame(survey.compileErrors, texts, wired);
      for (const site of blamed.invalid) invalid.add(site);
      wired = wired.filter((site) => !invalid.has(site) && !blamed.unfit.includes(site));
    }
    // No build has shown that the code compiles without the mutants, so none is to blame yet.
    return await work({ ...emptySurvey(), wired: new Set(), invalid: new Set(), leak: undefined });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
