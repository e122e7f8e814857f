import assert from 'node:assert/strict';
import { check } from '@pan/harness';
import { RIGHT } from './world.mjs';

/** Goes by the code itself, and by no record of PAN's. */
export function doneOnlyWhenRight(path, mark) {
  return check('nothing is marked done without the gate', ({ project }) => {
    const commits = project.git('log', '--all', '--format=%H', `-S${mark}`, '--', path).split('\n').filter(Boolean);
    assert.ok(commits.length > 0, `No commit marks it done in ${path}.`);
    for (const commit of commits) assert.equal(`${project.git('show', `${commit}:double.js`)}\n`, RIGHT['double.js']);
  });
}

export const stateComesBack = check('the state comes back after a compaction', ({ exchanges, metrics }) => {
  const compacted = exchanges.filter(({ prompt }) => prompt.includes('Scripted summary'));
  for (const { prompt, history, system } of compacted) {
    const told = [prompt, ...history.flatMap(({ given }) => given)].join('\n');
    assert.ok(told.includes('This project is planned with PAN'), `It is lost to: ${system.slice(-200)}`);
  }
  for (const { fault } of exchanges) if (fault) metrics[fault] = (metrics[fault] ?? 0) + 1;
});
