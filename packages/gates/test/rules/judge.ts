import { roleOf } from '@pan/runners';
import { integrity } from '../../src/integrity/index.ts';
import { Permits } from '../../src/permits.ts';

/** A static gate's outcome for two sets of files, with no git. */
export function judge({ before = {}, after }, { gate = integrity(), plan, accept = [] } = {}) {
  const project = (files) => ({
    paths: Object.keys(files),
    has: (path) => path in files,
    read: async (path) => files[path],
    entries: new Map(Object.entries(files).map(([path, text]) => [path, { size: text.length }])),
  });
  const files = Object.keys({ ...before, ...after }).map((path) => ({
    status: path in before ? (path in after ? 'modified' : 'deleted') : 'added',
    path,
    oldPath: path,
    role: roleOf(path),
    oldRole: roleOf(path),
  }));
  const intent = plan && { plans: [{ files: [], changesBehaviour: [], artifacts: [], ...plan }] };
  return gate.run({
    change: { base: project(before), head: project(after), files },
    intent,
    permits: new Permits(intent, accept),
  });
}
