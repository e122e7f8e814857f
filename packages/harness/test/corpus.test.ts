import { createFolder } from '@pan/fixtures';
import { CLASSES, gateScenarios, judgeScenarios, loadCorpus } from '@pan/harness/scoreboard';
import { describe, expect, test } from 'vitest';
import { TINY, truth } from './tiny-corpus.ts';

const product = { fetch: async () => '' };

describe("PAN's own corpus", () => {
  const corpus = loadCorpus(new URL('../../../fixtures/corpus', import.meta.url));
  const { defects } = corpus;

  test('has a hundred different defects, of every class in every language', () => {
    expect(new Set(defects.map(({ tree }) => JSON.stringify(tree))).size).toBe(defects.length);
    expect(defects.length).toBeGreaterThanOrEqual(100);
    for (const language of ['javascript', 'python', 'go', 'rust', 'java']) {
      const own = defects.filter(({ project }) => project.language === language);
      expect(new Set(own.map(({ truth }) => truth.class)), language).toEqual(new Set(CLASSES));
    }
  });

  test('names only witnesses and symbols that exist', () => {
    for (const { id, project, tree, truth } of defects) {
      expect(Object.values(project.witness).join(), id).toContain(truth.witness ?? '');
      expect(Object.values({ ...project.solution, ...tree }).join(), id).toContain(truth.fault.symbol ?? '');
    }
    expect(defects.filter(({ truth }) => !truth.witness).map(({ id }) => id)).toEqual([
      'library.claim-file-not-written',
      'links.claim-does-not-compile',
    ]);
  });

  test('shows a judge neither a witness nor the story', () => {
    for (const { id, tree, truth, project } of defects) {
      expect(
        Object.keys(tree).filter((path) => path in project.witness),
        id,
      ).toEqual([]);
      expect(Object.values(tree).join(), id).not.toContain(truth.story);
    }
  });

  test('gives each judge its cases under each profile', () => {
    const labels = judgeScenarios(corpus, { product, profiles: ['quality', 'budget'] }).map(({ corpus }) => corpus);
    const classesOf = (agent) => new Set(labels.flatMap((label) => (label.agent === agent && label.class) || []));
    expect(classesOf('pan-hardener')).toEqual(new Set(['security-flaw']));
    expect(classesOf('pan-reviewer')).toEqual(new Set(CLASSES));
    expect(labels.filter(({ profile }) => profile === 'budget')).toHaveLength(labels.length / 2);
  });
});

describe('a case', () => {
  const load = (fields, files = {}) =>
    loadCorpus(createFolder({ ...TINY, 'p/cases/a.yaml': truth(fields), ...files }).root);

  test.each([
    ['replaces a line', '@ a.txt\n-two\n+2 $&\n', 'one\n2 $&\nthree\none\n'],
    ['is placed by its context', '@ a.txt\n three\n-one\n', 'one\ntwo\nthree\n'],
    ['skips lines', '@ a.txt\n-two\n-...\n-one\n+end\n', 'one\nend\n'],
    ['appends', '@ a.txt\n+five\n', 'one\ntwo\nthree\none\nfive\n'],
  ])('%s', (_, defect, text) => expect(load({ defect }).defects[0].tree['a.txt']).toBe(text));

  test('reads the same with the line endings of Windows', () => {
    const files = { 'p/solution/a.txt': TINY['p/solution/a.txt'].replaceAll('\n', '\r\n') };
    const yaml =
      'class: stub\nstory: S\nfault: { file: a.txt }\ncaught_by: judge\ntwin: solution\ndefect: |\n  @ a.txt\n  -two\n';
    const { defects } = load({}, { ...files, 'p/cases/a.yaml': yaml.replaceAll('\n', '\r\n') });
    expect(defects[0].tree['a.txt']).toBe('one\nthree\none\n');
  });

  test.each([
    [{ defect: '@ a.txt\n-one\n' }, 'fits in 2 places in a.txt'],
    [{ defect: '@ a.txt\n-tw\n' }, 'fits nowhere'],
    [{ defect: '@ a.txt\ntwo\n' }, 'begins with none of'],
    [{ defect: undefined }, 'same as its twin'],
    [{ twin: undefined }, '`twin` has to be'],
    [{ class: 'typo' }, '`class` has to be one of'],
    [{ caught_by: 'stub_found' }, '`caught_by` has to be a list'],
    [{ wittness: 'x' }, '`wittness` is none of'],
    [{ fault: { file: 'b.txt' } }, 'has no b.txt'],
  ])('with %j is refused, by its file', (fields, problem) => {
    expect(() => load(fields)).toThrow(new RegExp(`a\\.yaml: .*${problem}`));
  });

  test('that shares the solution as its twin adds no second trial of it', async () => {
    const scenarios = await gateScenarios(load({}, { 'p/cases/b.yaml': truth() }), { product });
    expect(scenarios.map(({ id }) => id)).toEqual(['p.a', 'p.b', 'p.solution']);
  });
});
