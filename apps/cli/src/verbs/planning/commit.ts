import { count } from '@pan/page/words';
import { PanError } from '@pan/store';
import { defineVerb } from '../../verb.ts';

const SKIPPED = {
  nothing_to_commit: 'There is nothing to commit.',
  skipped_commit_docs_false: 'Not committed: commit_docs is false.',
  skipped_gitignored: 'Not committed: git ignores the planning folder.',
};

export const commit = defineVerb({
  name: 'commit',
  summary: 'Commit the planning folder, or the named files, and nothing else',
  args: {
    message: { summary: 'The commit message' },
    paths: { summary: 'More files, as after --files', arity: 'rest' },
  },
  flags: {
    files: { type: 'strings', value: 'PATH', summary: 'Commit these instead of the planning folder' },
    installation: { type: 'boolean', summary: "Commit instead what PAN's installer wrote, and nobody's edits to it" },
  },
  async run({ message, paths, files = [], installation }, context) {
    if (paths.length > 0 && files.length === 0) {
      throw new PanError('usage', `Unexpected argument "${paths[0]}".`, {
        fix: 'Put the message in quotes, and files after --files.',
      });
    }
    if (installation && files.length > 0)
      throw new PanError('usage', '--installation takes no files.', { fix: 'Make two commits.' });
    const { commitFiles, commitInstallation } = await import('@pan/workflow');
    return installation ? commitInstallation(context, message) : commitFiles(context, message, [...files, ...paths]);
  },
  holds: ({ reason }) => reason !== 'sensitive_file_detected',
  text({ reason, hash, files }) {
    if (reason === 'committed') return `Committed ${count(files, 'file')} as ${hash?.slice(0, 7)}.`;
    if (reason !== 'sensitive_file_detected') return SKIPPED[reason];
    return `Not committed: ${files.join(', ')} may hold a secret. Have git ignore it, or commit it yourself.`;
  },
});
