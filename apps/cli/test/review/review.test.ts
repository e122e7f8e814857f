import { chmodSync, readdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { PLAN, plan, plannedShop, SUMMARY, WORK } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';
import { FLOATS, LEDGER, listed, NULL_CART, OPEN_DOOR, report } from './reports.ts';

const REWORDED = { ...NULL_CART, summary: 'A TypeError is thrown for an undefined cart' };

// Stands in for Claude Code: it keeps its prompt, and gives the next scripted answer that nobody has taken.
const STAND_IN = `#!${process.execPath}
const fs = require('node:fs');
const prompt = JSON.parse(fs.readFileSync(0, 'utf8')).message.content[0].text;
const role = /Your first report was refused/.test(prompt) ? 'again' : process.env.PAN_AGENT;
const result = require('./answers.json')[role]?.find((_, at) => {
  try { return !fs.writeFileSync(\`\${__dirname}/\${role}-\${at}.prompt\`, prompt, { flag: 'wx' }); } catch {}
});
if (!result) process.exit(1);
console.log(JSON.stringify({ type: 'result', result, total_cost_usd: 0.25 }));
`;

function scripted(answers) {
  const bin = createFolder({ claude: STAND_IN, 'answers.json': JSON.stringify(answers) });
  chmodSync(bin.path('claude'), 0o755);
  return {
    env: { PATH: bin.root + delimiter + process.env.PATH, HOME: bin.root },
    prompts: (role) =>
      readdirSync(bin.root)
        .filter((name) => name.startsWith(role))
        .map((name) => bin.read(name)),
  };
}

const run = (shop, { env }, ...flags) =>
  panJson(shop.root, ['review', 'run', '1', '--host', 'claude', ...flags], { env });

test('the scope comes from the diff, with the intent and the files that no summary lists', async () => {
  const focus = '\n## Review Focus\n\n- A null cart — Task 1, test `test/clear.test.js::null`\n';
  const concerns = '\n## Concerns\n\n- Naming (cost: low)\n- Frozen carts (cost: high)\n';
  const shop = plannedShop({ plans: { [PLAN]: plan() + focus } });
  shop.commit('Build', { ...WORK, [SUMMARY]: WORK[SUMMARY] + concerns });
  shop.write({ 'src/sneaked in.js': 'export const sneaked = 1;\n', '.env': 'KEY=hunter2\n' });

  expect((await panJson(shop.root, ['review', 'scope', '1'])).json).toMatchObject({
    files: [
      { path: '.env' },
      { path: 'src/cart.js', status: 'modified' },
      { status: 'added' },
      { path: 'test/clear.test.js' },
    ],
    unlisted: ['.env', 'src/sneaked in.js'],
    plans: [
      {
        must_haves: { truths: [{ text: 'Clearing empties the cart' }] },
        review_focus: [expect.stringContaining('null cart')],
      },
    ],
    requirements: [{ id: 'CART-01', text: 'A cart can be emptied' }],
    concerns: [{ cost: 'high' }, { cost: 'low' }],
  });
  const { text } = (await panJson(shop.root, ['brief', 'pan-reviewer', '--phase', '1'])).json;
  expect(text).toMatch(
    /A null cart.*Frozen carts.*sneaked in.js: added; no summary lists it.* 1 \+export const sneaked/s,
  );
  expect(text).not.toContain('hunter2');
});

test('a run keeps what two passes saw, refers a lone security finding, and books its cost', async () => {
  const shop = plannedShop().write({ ...WORK, 'src/extra.js': 'export const extra = 1;\n' });
  const declined = [{ lens: 'test_adequacy', what: 'Tests of the page' }];
  const host = scripted({
    'pan-reviewer': [report([NULL_CART, FLOATS]), report([OPEN_DOOR], { declined }), 'I forgot the block.'],
    again: [report([REWORDED])],
    'pan-meta-reviewer': [report([])],
  });
  const { exitCode, json } = await run(shop, host);
  expect(exitCode).toBe(1);
  expect(json).toMatchObject({
    verdict: 'needs_fixes',
    passes: 3,
    reasons: [],
    outvoted: [{ summary: FLOATS.summary }],
    declined: { intent: [], edge_cases: [], test_adequacy: ['Tests of the page'], security: [] },
  });
  const findings = await listed(shop, '--status', 'open');
  expect(findings.map((finding) => finding.class).sort()).toEqual(['logic', 'security']);
  expect(json.referred).toEqual([findings.find((finding) => finding.class === 'security').id]);
  expect(host.prompts('pan-meta-reviewer')).toEqual([expect.stringMatching(`Referred to you[^#]*${json.referred[0]}`)]);
  expect(new Set(host.prompts('pan-reviewer').map((prompt) => /^=== .*/m.exec(prompt)[0])).size).toBe(3);
  expect(json.cost.usd).toBe(1.25);
  expect((await pan(shop.root, ['cost', 'report'], host)).stdout).toContain('$1.25');
});

test("each pass has its judge's memory, and no other's", async () => {
  const shop = plannedShop().write(WORK);
  for (const agent of ['pan-reviewer', 'pan-planner'])
    await pan(shop.root, ['memory', 'append', agent, `For ${agent}.`]);
  const host = scripted({ 'pan-reviewer': [report([]), report([]), report([])] });
  await run(shop, host);
  const lessons = host.prompts('pan-reviewer').map((prompt) => String(prompt.match(/- For pan-.*/g)));
  expect(lessons).toEqual(Array(3).fill('- For pan-reviewer.'));
});

test('a pass that fails makes the review incomplete, and what the others saw is kept', async () => {
  const shop = plannedShop().write(WORK);
  expect((await run(shop, scripted({}))).json.error.code).toBe('review_failed');
  const { exitCode, json } = await run(shop, scripted({ 'pan-reviewer': [report([FLOATS]), report([])] }));
  expect([exitCode, json.reasons]).toMatchObject([1, [{ code: 'review_incomplete' }]]);
  expect(await listed(shop)).toMatchObject([{ summary: FLOATS.summary }]);
});

test("a session's own passes go through the same tally, and a lane joins only if the project allows it", async () => {
  const reports = { 'a.md': report([NULL_CART]), 'b.md': report([REWORDED, FLOATS]), 'c.md': report([]) };
  const shop = plannedShop().write({ ...WORK, ...reports });
  const host = scripted({ 'pan-reviewer': [report([OPEN_DOOR])] });
  const tally = () =>
    panJson(shop.root, ['review', 'tally', ...Object.keys(reports), '--phase', '1', '--lane', 'claude'], host);

  expect(await tally()).toMatchObject({ exitCode: 2, json: { error: { code: 'lane_not_allowed' } } });
  expect([host.prompts('pan-reviewer'), shop.exists(LEDGER)]).toEqual([[], false]);
  await pan(shop.root, ['config-set', 'review.lanes', 'codex, claude']);
  expect((await tally()).json).toMatchObject({
    findings: [{ referred: 'claude did not see it.' }, { referred: 'Only claude saw it.' }],
    outvoted: [{ summary: FLOATS.summary }],
  });
});
