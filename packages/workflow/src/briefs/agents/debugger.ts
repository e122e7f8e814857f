import { debugSession, failureOf, listDebugSessions, similarFixes } from '@pan/planning';
import type { Briefing } from '../assignment.ts';
import { files, list } from '../sections.ts';

export const debuggerBriefing: Briefing = {
  project({ planning, about }) {
    if (about === undefined) {
      const open = listDebugSessions(planning, 'open').map(({ slug, trigger }) => `${slug}: ${trigger}`);
      return {
        task: "Name a session with --about, or open one with `pan debug start '<symptom>'`.",
        sections: [list('Open sessions', open)],
      };
    }
    const session = debugSession(planning, about);
    const past = similarFixes(planning, failureOf(session)).filter(({ slug }) => slug !== session.slug);
    return {
      task: `The goal is ${session.goal}. Keep this file up to date as you go:`,
      write: [session.file],
      sections: [
        ...files(planning, session.file),
        list(
          'Past fixes of similar failures: hypotheses to reproduce, not answers',
          past.map(
            ({ trigger, root_cause = 'not recorded', file }) => `${trigger}\n  Cause then: ${root_cause} (${file})`,
          ),
        ),
      ],
    };
  },
};
