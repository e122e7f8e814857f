import { posix } from 'node:path';
import type { Diff } from '../../integrity/diff.ts';
import { defineRule, type Finding } from '../../integrity/rule.ts';
import { quote, theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

const MODULE = /^[ \t]*(?:#\[cfg\(test\)\]\s*)?(?:pub )?mod (\w+);/gm;

export const removedTest = defineRule({
  id: 'removed-test',
  summary: 'A test is deleted, or renamed or moved so that no runner finds it.',
  level: 'unplanned',
  fix: 'Put the test back, unless its feature is meant to go.',
  async check(diff) {
    const removed = (await lossesOf(diff))
      .filter(({ kind }) => kind === 'removed')
      .map((loss) => ({ ...loss, message: `${theTest(loss.test)} is gone, or no longer where the runner looks.` }));
    return [...removed, ...(await orphanedModules(diff))];
  },
});

/** Rust builds a file of tests only while another file declares it as a module. */
async function orphanedModules({ files, head }: Diff): Promise<Finding[]> {
  const findings = files.flatMap(({ before, after }) => {
    if (before?.language?.name !== 'rust' || !after || !before.changes.includes('mod ')) return [];
    const kept = new Set([...after.text.matchAll(MODULE)].map(([, name]) => name));
    const { dir, name: stem } = posix.parse(before.path);
    const folder = /^(lib|main|mod)$/.test(stem) ? dir : posix.join(dir, stem);
    return [...before.text.matchAll(MODULE)]
      .filter(([, name]) => !kept.has(name))
      .map(async ({ 1: name, index }): Promise<Finding[]> => {
        const texts = await Promise.all(
          [`${name}.rs`, `${name}/mod.rs`].map((path) => head.read(posix.join(folder, path))),
        );
        const message = `${quote(`mod ${name};`)} is gone, so the tests in that module are no longer built.`;
        return texts.some((text) => text?.includes('#[test]')) ? [{ message, before: before.place(index) }] : [];
      });
  });
  return (await Promise.all(findings)).flat();
}
