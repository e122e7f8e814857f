/** The documents that a mapper writes for each focus. */
export const FOCUSES = {
  tech: ['stack', 'integrations'],
  arch: ['architecture', 'structure'],
  quality: ['conventions', 'testing'],
  concerns: ['concerns'],
  relationships: ['relationships'],
  practices: ['best-practices'],
} as const;
