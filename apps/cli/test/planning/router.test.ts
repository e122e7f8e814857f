import { addPhase, completePhase, insertPhase, Planning, removePhase } from '@pan/planning';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { kiln, PLAN } from './project.ts';

const write = (project, { directory, id }, suffix, text) => {
  const padded = id.replace(/^\d(?!\d)/, '0$&');
  project.write({ [`${directory ?? `.planning/phases/${padded}-new`}/${padded}-${suffix}.md`]: text });
};

const steps = {
  add: (_, planning) => addPhase(planning, 'Added'),
  insert: (_, planning, { id }) => insertPhase(planning, id, 'Inserted'),
  remove: (_, planning, { id }) => removePhase(planning, id, { force: true }),
  complete: (_, planning, { id }) => completePhase(planning, id, { requirements: [] }),
  plan: (project, _, phase) => write(project, phase, '01-PLAN', PLAN),
  build: (project, _, phase) => write(project, phase, '01-SUMMARY', '# Built'),
  pass: (project, _, phase) => write(project, phase, 'VERIFICATION', '---\nstatus: passed\n---\n'),
  fail: (project, _, phase) => write(project, phase, 'VERIFICATION', '---\nstatus: gaps_found\n---\n'),
};

/** The only step that the files allow. */
function allowed(planning) {
  const open = planning.phases().find(({ ticked }) => !ticked);
  if (!open) return { action: expect.stringMatching(/^(milestone-done|milestone-new|new-project)$/), phase: null };
  const { plans, verification } = planning.phase(open.id);
  const status = verification?.value.status;
  const built = plans.every(({ summary }) => summary) && status !== 'gaps_found';
  return {
    action: plans.length === 0 ? 'plan' : built ? (status ? 'complete' : 'verify') : 'execute',
    phase: open.number,
  };
}

test('after any sequence of edits, the router names no step that the files forbid', async () => {
  const commands = fc.array(fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.constantFrom(0, 0, 0, 1, 2)), {
    maxLength: 12,
    size: 'max',
  });
  const seen = new Set();
  const property = fc.asyncProperty(commands, async (sequence) => {
    const project = kiln();
    const planning = Planning.find(project.root);
    for (const [step, pick] of sequence) {
      const open = planning.phases().filter(({ ticked }) => !ticked);
      await steps[open.length > 0 ? step : 'add'](project, planning, open[pick % open.length]);
      const { json } = await panJson(project.root, ['next']);
      expect(json).toMatchObject(allowed(planning));
      seen.add(json.action);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
  expect([...seen]).toEqual(expect.arrayContaining(['plan', 'execute', 'verify', 'complete', 'milestone-done']));
});
