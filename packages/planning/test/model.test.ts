import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addPhase, analyzeRoadmap, completePhase, insertPhase, removePhase } from '../src/index.ts';
import { ROADMAP, STATE, tree } from './tree.ts';

const MINE =
  '\n## Mine\n\nOpens 2031-05-09.  \n\n| Kiln | Status |\n|-|-|\n| 1 | Cold |\n\n```\n### Phase 2: An example\n```\n\n### Phase 999.1: Later\n';

/** The toy model: a list of `{ number: [3, 1], name, done }` in the order of work. */
const isUnder = (parent, { number }) => parent.every((part, at) => number[at] === part);
const idOf = ({ number }) => number.join('.');

const steps = {
  async add(phases, planning, _, name) {
    await addPhase(planning, name);
    phases.push({ number: [Math.max(0, ...phases.map(({ number }) => number[0])) + 1], name, done: false });
  },
  async insert(phases, planning, target, name) {
    await insertPhase(planning, idOf(target), name);
    const family = phases.filter((phase) => isUnder(target.number, phase));
    const next = Math.max(...family.map(({ number }) => number[target.number.length] ?? 0)) + 1;
    phases.splice(phases.indexOf(family.at(-1)) + 1, 0, { number: [...target.number, next], name, done: false });
  },
  async remove(phases, planning, target) {
    await removePhase(planning, idOf(target), { force: true });
    phases.splice(phases.indexOf(target), 1);
    if (phases.some((phase) => isUnder(target.number, phase))) return;
    const level = target.number.length - 1;
    for (const phase of phases) {
      if (isUnder(target.number.slice(0, level), phase) && phase.number[level] > target.number[level])
        phase.number[level]--;
    }
  },
  async complete(phases, planning, target) {
    const { next_phase } = await completePhase(planning, idOf(target), { requirements: [] });
    target.done = true;
    const next = [...phases.slice(phases.indexOf(target)), ...phases].find(({ done }) => !done);
    expect(next_phase).toBe(next ? idOf(next) : null);
  },
};

const commands = fc.array(fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat(20)), { maxLength: 12, size: 'max' });

test('any sequence of add, insert, remove and complete agrees with a toy model and leaves other bytes alone', async () => {
  const property = fc.asyncProperty(commands, fc.constantFrom('\n', '\r\n'), async (sequence, eol) => {
    const saved = (text) => text.replaceAll('\n', eol);
    const { planning, read } = tree({ 'ROADMAP.md': saved(ROADMAP + MINE), 'STATE.md': saved(STATE) });
    const phases = ['Clay', 'Glazing', 'Firing'].map((name, at) => ({ number: [at + 1], name, done: false }));
    for (const [count, [step, pick]] of sequence.entries()) {
      await steps[phases.length > 0 ? step : 'add'](phases, planning, phases[pick % phases.length], `Step${count}`);

      const analysis = analyzeRoadmap(planning);
      expect(analysis.phases.map(({ number, name, roadmap_complete }) => [number, name, roadmap_complete])).toEqual(
        phases.map((phase) => [idOf(phase), phase.name, phase.done]),
      );
      for (const { name, directory } of planning.phases().filter(({ name }) => name.startsWith('Step'))) {
        expect(directory).toMatch(new RegExp(`-${name}$`, 'i'));
      }
      expect(read('ROADMAP.md').endsWith(saved(MINE))).toBe(true);
      expect(read('ROADMAP.md').replaceAll(eol, '')).not.toMatch(/[\r\n]/);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});
