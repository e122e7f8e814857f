// A module of its own, so that a hook sets up these patterns only when it asks.
import { roleOf } from '@pan/runners';

export function isTest(file: string): boolean {
  return roleOf(file) === 'test' && !file.includes('node_modules/');
}

/** Whether the file is of a kind in which people make up values. */
export function isSample(file: string): boolean {
  return /^(?:test|docs)/.test(roleOf(file));
}
