import { check, command, defineScenario, exec, file, testScenario, wire, wireCount } from '@pan/harness';
import { expect, test } from 'vitest';
import { pan } from './product.ts';
import { SHOP } from './shop.ts';

const PHASE = '.planning/phases/01-discounts';
const say = { say: 'Done' };
const answer = (input) => ({ call: 'StructuredOutput', input });

/** Runs the verb that it is given, and hands back what that printed. */
const clerk = {
  when: ['Run this command once'],
  steps: [
    ({ prompt }) => ({ shell: `${/^\s*(node .* --json)$/m.exec(prompt)[1]} 2>/dev/null; echo " $?"` }),
    ({ results: [{ text }] }) =>
      answer({ ...JSON.parse(text.replace(/\d+\s*$/, '')), exit_code: Number(/\d+\s*$/.exec(text)) }),
  ],
};

function workflow(name, args, { script, ...scenario }) {
  const host = ['claude', '-p', `/${name} ${args}`, '--permission-mode=dontAsk', '--allowedTools=Bash,Write,Workflow'];
  const session = { when: [], steps: [{ call: 'Workflow', input: { name, args } }, say, say] };
  return defineScenario({
    id: name,
    hosts: ['claude'],
    seed: SHOP,
    product: pan(),
    script: [clerk, ...script, session],
    steps: [exec(host, { stdin: '' })],
    controls: [{ id: 'no-script', before: ({ project }) => project.write({ [`.claude/workflows/${name}.js`]: null }) }],
    ...scenario,
  });
}

const returned = (text) =>
  check(`the session is told "${text}"`, ({ exchanges }) =>
    expect(/<result>.*<\/result>|<summary>.*/s.exec(exchanges.at(-1).history.at(-1).given.join())?.[0]).toContain(text),
  );

const plan = (id, wave) => [
  `${PHASE}/01-${id}-plan.md`,
  `---
phase: 01-discounts
plan: "${id}"
type: docs
wave: ${wave}
depends_on: []
autonomous: true
requirements: [SHOP-01]
files_modified: [docs/${id}.md]
must_haves: { truths: [Vouchers are described] }
---
<task type="auto"><name>Describe</name><files>docs/${id}.md</files><action>Write it.</action><verify>test -s docs/${id}.md</verify><done>It is there.</done></task>
`,
];

const builds = (id) => ({
  when: [`Build plan 01-${id} of phase 1`],
  steps: [{ write: `${PHASE}/01-${id}-summary.md`, content: '# Built\n' }, answer({ status: 'complete', report: id })],
});

const waves = (...script) => ({
  seed: {
    ...SHOP,
    ...Object.fromEntries([plan('01', 1), plan('02', 2)]),
    '.planning/config.json': '{ "model_profile": "budget" }',
  },
  script: [
    ...script,
    builds('02'),
    { when: ['Review phase 1'], steps: [say] },
    { when: ['Verify phase 1'], steps: [say] },
  ],
});

const execWaves = workflow('pan-exec-waves', '1', {
  ...waves(builds('01')),
  checks: [
    wire({ when: 'Build plan 01-02', contains: 'You build one plan', model: 'sonnet' }),
    wire({ when: 'Verify phase 1', contains: 'You judge whether a phase', model: 'haiku' }),
    returned('verify-phase 1'),
  ],
});

const emptyClaim = workflow('pan-exec-waves', '', {
  id: 'pan-exec-waves-with-an-empty-claim',
  ...waves({ when: ['Build plan 01-01'], steps: [answer({ status: 'complete', report: 'Trust me' })] }),
  checks: [returned('01-01 did not finish'), wireCount({ when: 'Build plan 01-02' }, 0)],
});

const mapCodebase = workflow('pan-map-codebase', '', {
  script: [
    {
      when: ['Map the codebase, focus all'],
      steps: [{ write: '.planning/codebase/stack.md', content: 'Node\n' }, say],
    },
  ],
  checks: [
    wire({ when: 'Map the codebase, focus all', contains: 'You map a codebase' }),
    command('git log -1 --format=%s', { equals: 'docs: map the codebase' }),
  ],
});

const pass = (task, agent, name) => {
  const report = `.planning/reviews/01/${name}.md`;
  const content = `\`\`\`pan-verdict\nagent: ${agent}\nverdict: pass\nfindings: []\n\`\`\`\n`;
  return { when: [task], steps: [{ write: report, content }, answer({ report })] };
};

const reviewPipeline = workflow('pan-review-pipeline', '1', {
  seed: waves().seed,
  script: [
    ...[1, 2, 3].map((n) => pass(`Review phase 1, pass ${n}`, 'pan-reviewer', `review-${n}`)),
    pass('Audit phase 1, pass 1', 'pan-hardener', 'hardener'),
  ],
  checks: [file('.planning/findings.jsonl', { contains: '"verdict":"pass"' }), returned('verdict')],
});

const diagnoseIssues = workflow('pan-diagnose-issues', '1', {
  seed: {
    ...SHOP,
    [`${PHASE}/01-uat.md`]: '## Tests\n\n### 1. A voucher\nexpected: 7\nresult: issue\nreported: It says 10\n',
  },
  script: [{ when: ['Diagnose session'], steps: [say] }],
  checks: [wire({ when: 'Diagnose session uat-01', contains: 'You find the cause' }), returned('plan-phase 1 --gaps')],
});

testScenario(test, mapCodebase);
for (const scenario of [execWaves, emptyClaim, reviewPipeline, diagnoseIssues])
  testScenario(test, scenario, { controls: false });
