import { createProject, testWith } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { cart, feature, judged, moduleOf, named, pinned, planned, shop, shopFiles } from './shop.ts';
import { LANGUAGES } from './spellings/index.ts';

describe.each(Object.entries(LANGUAGES))('%s', (_, say) => {
  const test = testWith(say.toolchain);
  const tested = (name, result, ...checks) => feature(name, result, [say.test(name, checks)]);

  test('a fix, a new function and their tests cost three runs, and need no .gitignore', async () => {
    const project = shop(say, feature('ship', 'n * 4'));
    if (project.exists('.gitignore'))
      project.write({ '.git/info/exclude': 'node_modules\n' }).commit('Ignore nothing', { '.gitignore': null });
    const { report, runs } = await judged(project.write(cart(say, pinned(say, 'ship', 5), pinned(say, 'fresh', 7))));
    expect(report).toMatchObject({ reasons: [], warnings: [], facts: { red: { status: 'passed' } } });
    expect(report.facts.red.evidence).toBe('2 of 2 new tests failed without the change.');
    expect(runs).toHaveLength(3);
  });

  test('RED proves a fix and two new functions, and catches two tests that show nothing', async () => {
    const project = shop(say, feature('ship', 'n * 4'), feature('steady', 'n * 6')).write(
      cart(
        say,
        pinned(say, 'ship', 5),
        pinned(say, 'steady', 6),
        pinned(say, 'fresh', 7),
        tested('hollow', 'n * 8', say.when('hollow(3) == 99', say.equal('price(3)', 0))),
        tested('nought', 'n - 3', say.equal('nought(3)', 0)),
      ),
    );
    const [file] = Object.keys(cart(say)).slice(-1);
    const truths = ['ship', 'steady', 'fresh', 'hollow', 'nought'].map((name) => ({
      text: name,
      test: `${file}::${say.title(name)}`,
    }));
    const { report, reasons } = await judged(project, { intent: planned({ truths }) });
    expect(reasons).toEqual(['red_not_proven']);
    expect(named(report.reasons, 'red_not_proven')).toEqual(['hollow', 'steady']);
    expect(report.facts.red).toEqual({ status: 'failed', evidence: '3 of 5 named tests failed without the change.' });
  });

  test('a test that no longer compiles neither hides a regression next to it nor accuses the innocent', async () => {
    const project = shop(say, pinned(say, 'gone', 5), pinned(say, 'guilty', 6), pinned(say, 'innocent', 7));
    const { report } = await judged(project.write(cart(say, pinned(say, 'guilty', 8), pinned(say, 'innocent', 7))));
    expect(named(report.reasons, 'behaviour_changed')).toEqual(['gone', 'guilty']);
    expect(report.reasons.find(({ test }) => /guilty/i.test(test)).message).toContain('it fails');
  });

  test('a symbol that is renamed in source and tests alike passes', async () => {
    const renamed = tested('ship', 'n * 5', say.equal('deliver(3)', 15));
    const project = shop(say, pinned(say, 'ship', 5)).write(cart(say, { ...renamed, name: 'deliver' }));
    expect(await judged(project)).toMatchObject({ reasons: [], warnings: ['renamed'] });
  });

  test('a function that moves to another module passes with its test, and takes no regression along', async () => {
    const project = shop(say, pinned(say, 'ship', 5), pinned(say, 'guilty', 6)).write({
      ...cart(say),
      ...moduleOf(say, 'tax', [pinned(say, 'tax', 3), pinned(say, 'ship', 5), pinned(say, 'guilty', 7)]),
    });
    const { report } = await judged(project, { only: ['replay'] });
    expect(named(report.reasons, 'behaviour_changed')).toEqual(['guilty']);
  });

  test('a failure that the base has too is a warning, and excuses no other', async () => {
    const project = shop(say, pinned(say, 'faulty', 5, 'n'));
    const { report } = await judged(project.write(moduleOf(say, 'tax', [pinned(say, 'tax', 3, 'n')])));
    expect(named(report.warnings, 'tests_failed')).toEqual(['faulty']);
    expect(named(report.reasons, 'tests_failed')).toEqual(['tax']);
  });

  test('the first commit of a project passes, with its tests proven', async () => {
    const project = createProject(say.toolchain, shopFiles(say));
    project.git('update-ref', '-d', 'HEAD');
    const { report, runs } = await judged(project);
    expect(report).toMatchObject({ base: null, reasons: [], warnings: [], facts: { red: { status: 'passed' } } });
    expect(runs.length).toBeLessThanOrEqual(3);
  });

  test('an early exit is no pass, even to the gates that only run tests', async () => {
    const project = shop(say, pinned(say, 'ship', 5));
    project.write(cart(say, { ...pinned(say, 'ship', 5, 'n'), first: [say.when('n > 0', say.exit)] }));
    const { report, reasons } = await judged(project, { only: ['tests', 'replay'] });
    expect(report.ok).toBe(false);
    expect(['tests_not_run', 'tests_failed']).toEqual(expect.arrayContaining(reasons));
  });
});
