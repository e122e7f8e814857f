import { PanError } from '@pan/store';

/** What a specification has to settle, each with the question that tests it. What costs most to get wrong is first. */
export const TOPICS = {
  scope: 'What is in, and what is left out?',
  data: 'What is kept, in what shape, and for how long?',
  ux: 'What does a user do and see, also when there is nothing to show?',
  quality: 'How fast, safe and reliable must it be, in figures?',
  integrations: 'What does it depend on, and what happens when that fails?',
  'edge-cases': 'What happens on bad input, at the limits and in conflicts?',
  constraints: 'Which languages, platforms and rules are given?',
  terminology: 'Does each term mean one thing?',
  completion: 'How can anyone tell that it is done?',
} as const;

export type Topic = keyof typeof TOPICS;

/** From the most open to the least. */
export const COVERAGES = ['missing', 'partial', 'clear'] as const;
export type Coverage = (typeof COVERAGES)[number];

export function topicNamed(name: string): Topic {
  const topic = name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  if (Object.hasOwn(TOPICS, topic)) return topic as Topic;
  throw new PanError('usage', `"${name}" is not a topic.`, { fix: `Use one of: ${Object.keys(TOPICS).join(', ')}.` });
}
