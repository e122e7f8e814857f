import { createFolder } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import {
  auditClaims,
  delivers,
  live,
  mutantText,
  promptMutant,
  readRules,
  ruleSourceOf,
  run,
  waiveUnclaimed,
  weighMutant,
} from '../src/index.ts';
import { greeter, vendor } from './greeter.ts';

const POTTER = `---
description: Not a rule. Nor this.
---

# Pots

You make pots, e.g. bowls. Run \`fire --kiln a. B\` and
wait. \`cool\` ends it. {{include glaze}}

1. Wedge the clay.
2. Say "Is it dry?" Then trim.

\`\`\`sh
fire. Now

cool
\`\`\`
Sweep up.
`;

function studio(files = {}) {
  const folder = createFolder({
    'prompts/agents/potter.md': POTTER,
    'prompts/includes/glaze.md': 'Glaze thinly.\n',
    'behaviours/potter.yaml': '- { behaviour: "Prepares clay, always", rule: Wedge }\n- { behaviour: In code }\n',
    ...files,
  });
  const source = Object.fromEntries(['prompts', 'behaviours', 'waivers'].map((name) => [name, folder.path(name)]));
  return { folder, source, ids: () => readRules(source).rules.map(({ id }) => id) };
}

describe('rules', () => {
  test('each sentence is one, and a behaviour names the one that it quotes', () => {
    const { prompts, rules } = readRules(studio().source);
    expect(prompts).toEqual(['potter']);
    expect(rules.map(({ line, sentences }) => `${line} ${sentences}`)).toEqual([
      '10 Wedge the clay.',
      '7 You make pots, e.g. bowls.',
      '7 Run `fire --kiln a. B` and wait.',
      '8 `cool` ends it.',
      '11 Say "Is it dry?"',
      '11 Then trim.',
      '13 ```sh fire. Now cool ```',
      '18 Sweep up.',
      '1 Glaze thinly.',
    ]);
    expect(rules[0].id).toBe('potter/prepares-clay');
    expect(rules.at(-1)).toMatchObject({ id: expect.stringMatching(/^glaze\/glaze-thinly-/), prompts: ['potter'] });
  });

  test('a skill is named by its folder, and files of one name by their paths', () => {
    const { source } = studio(
      Object.fromEntries(['a/x.md', 'b/x.md', 'kiln/SKILL.md'].map((file) => [`prompts/${file}`, ''])),
    );
    expect(readRules(source).prompts).toEqual(['a.x', 'potter', 'b.x', 'kiln']);
    expect(() => readRules({ prompts: source.waivers })).toThrow('There is no');
  });

  test.each([
    ['wrapped anew', POTTER.replace('and\nwait', '\n  and wait')],
    ['saved on Windows', `\uFEFF${POTTER.replaceAll('\n', '\r\n')}`],
    [
      'renumbered after a new first rule',
      POTTER.replace('2. Say', '3. Say').replace('1. Wedge', '1. Weigh.\n2. Wedge'),
    ],
    ['given a rule that begins like another', POTTER.replace('# Pots\n', '# Pots\n\nYou make pots, e.g. jugs.\n')],
    ['reworded in a named rule', POTTER.replace('Wedge the clay', 'Wedge it well')],
  ])('no id changes when a prompt is %s', (_, text) => {
    expect(studio({ 'prompts/agents/potter.md': text }).ids()).toEqual(expect.arrayContaining(studio().ids()));
  });

  test.each([
    ['- { behaviour: Sings, rule: Sing }', 'potter does not say'],
    ['- { behaviour: "Trims: a", rule: trim }\n- { behaviour: "Trims: b", rule: Sweep }', 'Two rules have the id'],
    ['behaviour: Trims', 'not a list'],
    ['- [', 'cannot be used'],
  ])('the behaviours %j are refused', (text, message) => {
    expect(studio({ 'behaviours/potter.yaml': text }).ids).toThrow(message);
  });
});

describe('claims', () => {
  const scenarios = [{ id: 'throws', covers: ['potter', 'potter/prepares-clay'] }];

  test('what is waived holds until a rule is added or reworded', async () => {
    const { folder, source } = studio({ waivers: '# Ours\ngone/rule-1234\n' });
    expect(auditClaims(source, scenarios).faults).toHaveLength(8);
    await waiveUnclaimed(source, scenarios);
    expect(folder.read('waivers')).toMatch(/^# Ours\nglaze\/.*\n(potter\/.*\n){7}$/);
    expect(auditClaims(source, scenarios).ok).toBe(true);
    folder.write({ 'prompts/includes/glaze.md': 'Glaze thickly.\n' });
    expect(auditClaims(source, scenarios).faults).toEqual([expect.stringContaining('glaze/glaze-thickly-')]);
  });

  test.each([
    ['potter', [], 'potter has no scenario, and no reason why not.'],
    ['potter: It needs a kiln', ['poter'], 'throws covers poter, which is no prompt and no rule.'],
  ])('with the waiver %j and the claims %j', (waivers, covers, fault) => {
    const { faults } = auditClaims(studio({ waivers }).source, [{ id: 'throws', covers }]);
    expect(faults.filter((one) => !one.includes('is a rule'))).toEqual([fault]);
  });
});

describe('a prompt mutant', () => {
  async function weigh(words, model) {
    const original = greeter();
    const book = readRules(await ruleSourceOf([original]));
    const { id } = book.rules.find(({ sentences }) => sentences[0] === words);
    const scenario = {
      ...original,
      paid: true,
      covers: ['greeter'],
      checks: [...original.checks, delivers(book.rules)],
    };
    const mutant = promptMutant(
      book,
      id,
      [scenario, { ...scenario, id: 'other', covers: [] }],
      model ? 'paid' : 'scripted',
    );
    const repeat = model ? 40 : 1;
    const log = await run(mutant.scenarios, {
      arms: mutant.arms,
      model,
      repeat,
      untilDecided: !!model,
      controls: false,
    });
    return { mutant, log, result: weighMutant(mutant, log) };
  }

  test('a script shows only that the rule reached the model, though its case turns red', async () => {
    const { log, result } = await weigh('Be brief.');
    expect(log.trials.map(({ status }) => status)).toEqual(['passed', 'failed']);
    expect(result).toMatchObject({ ok: true, verdict: 'not measured' });
    expect(mutantText(result, 'rules')).toMatch(
      /in 1 of 1 trial, and in 0 of 1 once deleted.*not measured.*--max-usd/s,
    );
  });

  test('a model that needs the rule shows that it matters, and one that does not that it is decorative', async () => {
    const { paid } = await vendor();
    const model = live({ ...paid, maxUsd: 1000 });
    expect((await weigh('Be kind.', model)).result).toMatchObject({ ok: true, verdict: 'matters' });

    // It takes some forty ties to decide, so one pair stands for them.
    const { mutant } = await weigh('Be brief.');
    const paidOnes = promptMutant({ rules: [mutant.rule] }, mutant.rule.id, mutant.scenarios, 'paid');
    const log = await run(paidOnes.scenarios, { arms: paidOnes.arms, model, controls: false });
    expect(weighMutant(paidOnes, log)).toMatchObject({ ok: false, verdict: 'undecided' });
    const trials = Array.from({ length: 50 }, (_, seed) => log.trials.map((trial) => ({ ...trial, seed }))).flat();
    expect(weighMutant(paidOnes, { ...log, trials })).toMatchObject({ ok: false, verdict: 'decorative' });
  });

  test('a package that was built before the rule was written is an error', async () => {
    const scenario = { ...greeter(), covers: ['greeter'] };
    const book = readRules(await ruleSourceOf([greeter('Be new.')]));
    const mutant = promptMutant(book, book.rules[0].id, [scenario], 'scripted');
    const result = weighMutant(mutant, await run(mutant.scenarios, { arms: mutant.arms, controls: false }));
    expect([result.ok, mutantText(result, '')]).toEqual([false, expect.stringContaining('Build it again')]);
    expect(() => promptMutant(book, book.rules[0].id, [scenario], 'paid')).toThrow('No paid scenario covers');
    expect(() => promptMutant(book, 'greeter/nothing', [scenario], 'paid')).toThrow('There is no rule');
  });
});
