import { fileURLToPath } from 'node:url';

/** The universal learnings that came with this copy of PAN. The folder is absent while there are none. */
export function shippedLearnings(): string {
  return fileURLToPath(new URL('../assets/learnings', import.meta.url));
}

export function ideaTemplateFile(): string {
  return fileURLToPath(new URL('../assets/experiments/idea.md', import.meta.url));
}
