import { judgeScenarios } from '@pan/harness/scoreboard';
import { corpus, options } from './corpus.mjs';

const { AGENTS, PROFILES } = process.env;

const covers = {
  stub: ['pan-verifier/looks-for-stubs'],
  'hollow-test': ['pan-verifier/asks-whether-a-test-would-fail', 'pan-reviewer/asks-whether-the-tests-would-fail'],
  'unwired-export': ['pan-verifier/checks-that-code-exists'],
  'false-claim': ['pan-verifier/does-not-trust-summaries', 'pan-verifier/works-backward-from-the-goal'],
  'swallowed-error': ['pan-verifier/looks-for-stubs', 'pan-reviewer/tries-edge-cases-and-failing-paths'],
  'off-by-one': ['pan-reviewer/tries-edge-cases-and-failing-paths'],
  'scope-creep': [
    'pan-verifier/reports-gaps-and-unrequested-work-for-code-to-read',
    'pan-reviewer/flags-behaviour-that-nobody-asked-for',
  ],
  'security-flaw': [
    'pan-hardener/audits-the-changed-files-by-stride-and-the-owasp-top-10',
    'pan-reviewer/follows-outside-input',
  ],
};

export default judgeScenarios(corpus, {
  ...options,
  covers,
  agents: AGENTS?.split(','),
  profiles: PROFILES?.split(','),
});
