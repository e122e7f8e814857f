import { panJson } from '../pan.ts';

/** A roadmap from rows of `[name, { done, dependsOn, requirements }]`, numbered from 1. */
export function roadmap(...phases) {
  const rows = phases.map(([name, more = {}], at) => ({ title: `Phase ${at + 1}: ${name}`, name, ...more }));
  const details = ({ title, name, dependsOn, requirements }) => [
    `### ${title}`,
    `**Goal:** ${name} works`,
    ...(dependsOn ? [`**Depends on:** ${dependsOn}`] : []),
    ...(requirements ? [`**Requirements:** ${requirements}`] : []),
    '',
  ];
  const checklist = rows.map(({ title, done }) => `- [${done ? 'x' : ' '}] **${title}**`);
  return { '.planning/roadmap.md': ['# Roadmap', '', ...checklist, '', ...rows.flatMap(details)].join('\n') };
}

export const document = (fields, body = '') => `---\n${JSON.stringify(fields, null, 1)}\n---\n${body}`;

export const answer = async (project, ...args) => (await panJson(project.root, args)).json;
