export interface Standard {
  id: string;
  name: string;
  applies_to: string;
  /** What a plan has to show. A reminder for the plan checker, and no claim of conformance. */
  points: string;
}

const ROWS: [id: string, name: string, applies_to: string, points: string][] = [
  [
    'owasp-top-10',
    'OWASP Top 10',
    'Web applications',
    'Access is checked on the server; input reaches queries, commands and pages only as data; defaults are safe; dependencies are vetted; failures are logged and deny access',
  ],
  [
    'owasp-asvs',
    'OWASP ASVS, level 1',
    'Sign-in, sessions and stored user data',
    'Passwords are hashed with a slow function; attempts are limited; sessions are renewed at sign-in and end at sign-out; each control has a test',
  ],
  [
    'owasp-api',
    'OWASP API Security Top 10',
    'HTTP APIs',
    'Access is checked for each object, field and function; sizes and rates are limited; URLs from callers are not fetched blindly',
  ],
  [
    'owasp-llm',
    'OWASP Top 10 for LLM Applications',
    'Features that call a model',
    "Retrieved text and the model's output are untrusted; tools have the least rights; prompts hold no secrets; spending is capped",
  ],
  [
    'cwe-top-25',
    'CWE Top 25',
    'Code that handles outside input',
    'Bounds, paths, uploads and deserialised data are checked; no credential is in the code',
  ],
  [
    'stride',
    'STRIDE',
    'Each new trust boundary',
    'For spoofing, tampering, repudiation, disclosure, denial of service and elevation of privilege: a countermeasure, or why none is needed',
  ],
  [
    'nist-ssdf',
    'NIST SSDF (SP 800-218)',
    'Building and releasing',
    'Security requirements are written down; third-party code is tracked; releases can be verified; vulnerabilities can be reported',
  ],
  [
    'wcag',
    'WCAG 2.2, level AA',
    'User interfaces',
    'All works by keyboard, with visible focus; controls have names and images have text; body text has a contrast of 4.5:1; errors are named in words',
  ],
  [
    'gdpr',
    'GDPR',
    'Personal data',
    'Only what a stated purpose needs is kept, and for a stated time; people can get, correct and erase their data',
  ],
  [
    'iso-25010',
    'ISO/IEC 25010',
    'Quality requirements',
    'Each quality that matters, such as performance, reliability or maintainability, has a measure and a check',
  ],
  [
    'twelve-factor',
    'The Twelve-Factor App',
    'Services',
    'Configuration comes from the environment; processes keep no state and stop cleanly; logs are a stream',
  ],
  [
    'semver',
    'Semantic Versioning',
    'Published interfaces',
    'A change that breaks callers is named as one, and raises the major version',
  ],
];

export const CATALOGUE: readonly Standard[] = ROWS.map(([id, name, applies_to, points]) => ({
  id,
  name,
  applies_to,
  points,
}));
