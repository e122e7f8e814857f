import { readFileSync } from 'node:fs';

const lines = (): string[] => readFileSync('.planning/findings.jsonl', 'utf8').trimEnd().split('\n');
const openPlanning = async () => (await import('@pan/planning')).Planning.open('.');
const openProject = async () => (await import('@pan/workflow')).openProject({ cwd: '.' });
const openRepo = async () => (await import('@pan/repo')).Repo.open('.');

/** The main entries of each published library, called in the built project. Each gives something truthy if it worked. */
export const LIBRARY_CALLS: Record<string, () => Promise<unknown>> = {
  async '@pan/adapters findInstallation'() {
    const { findInstallation, hostNamed } = await import('@pan/adapters');
    return findInstallation(hostNamed('claude'), { root: process.cwd(), env: process.env });
  },
  async '@pan/autodev previewAutodev'() {
    const [{ previewAutodev }, { hostNamed }] = await Promise.all([import('@pan/autodev'), import('@pan/adapters')]);
    return (await previewAutodev(await openProject(), { host: hostNamed('claude') })).next;
  },
  async '@pan/findings readLedger, findingsIn'() {
    const { findingsIn, readLedger } = await import('@pan/findings');
    return findingsIn(await readLedger('.planning')).length;
  },
  async '@pan/findings/verdict parseVerdict'() {
    const { parseVerdict } = await import('@pan/findings/verdict');
    return parseVerdict(readFileSync('../home/review.md', 'utf8'), 'review.md').findings.length;
  },
  async '@pan/gates check'() {
    return (await (await import('@pan/gates')).check({ cwd: '.', base: 'main' })).ok;
  },
  async '@pan/gates/mutation mutantsOf'() {
    const { mutantsOf } = await import('@pan/gates/mutation');
    const source = lines().map((_, index) => `export const isOver${index} = (n) => n > ${index};\n`);
    return (await mutantsOf('limits.js', source.join(''))).length;
  },
  async '@pan/harness run, score'() {
    const { defineScenario, file, run, score, write } = await import('@pan/harness');
    const controls = [{ id: 'idle', steps: [] }];
    const scenario = defineScenario({ id: 'writes', steps: [write({ a: '' })], checks: [file('a')], controls });
    return score(await run([scenario], { repeat: Math.round(lines().length / 160) })).ok;
  },
  async '@pan/harness/stats wilson, passAtK, pairedSignTest'() {
    const { pairedSignTest, passAtK, wilson } = await import('@pan/harness/stats');
    const half = lines().length;
    return wilson(half, 2 * half).low * passAtK(2 * half, half, 10) * pairedSignTest(half, half - 1).p;
  },
  async '@pan/learning learn'() {
    return (await (await import('@pan/learning')).learn(await openPlanning())).patterns.length;
  },
  async '@pan/model-double startDouble'() {
    const double = await (await import('@pan/model-double')).startDouble([{ when: [], steps: [{ say: 'Done.' }] }]);
    const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: lines().join('\n') }] });
    const answer = await (await fetch(`${double.url}/v1/messages`, { method: 'POST', body })).text();
    await double.close();
    return answer.includes('Done.');
  },
  async '@pan/page page, table'() {
    const { page, table } = await import('@pan/page');
    return page({ title: 'Events', body: table(lines(), [{ title: 'Event', cell: (line) => line }]) }).includes(
      'f-00000001',
    );
  },
  async '@pan/planning phases, checkPlanSet'() {
    const [{ checkPlanSet, planSetOf }, planning] = await Promise.all([import('@pan/planning'), openPlanning()]);
    return planning.phases().map(({ id }) => checkPlanSet(planSetOf(planning, planning.phase(id)))).length;
  },
  async '@pan/profiles resolveModel'() {
    const { resolveModel } = await import('@pan/profiles');
    return lines().every(() => resolveModel('pan-verifier', { config: { model_profile: 'budget' } }).model);
  },
  async '@pan/prompts loadPrompts'() {
    return (await import('@pan/prompts')).loadPrompts().commands.length;
  },
  async '@pan/repo snapshot, diff'() {
    const { Workbench } = await import('@pan/repo');
    return Workbench.use(await openRepo(), async (bench) => {
      return (await bench.diff(await bench.tree('main'), await bench.snapshot())).length;
    });
  },
  async '@pan/runners detectSuites, runSuite'() {
    const [{ detectSuites, runSuite }, { Workbench }] = await Promise.all([
      import('@pan/runners'),
      import('@pan/repo'),
    ]);
    const [suite] = await Workbench.use(await openRepo(), async (bench) => detectSuites(await bench.tree('HEAD')));
    return suite && (await runSuite(suite, { root: process.cwd(), timeoutMs: 60_000 })).tests.length;
  },
  async '@pan/store withLock, writeAtomic'() {
    const { withLock, writeAtomic } = await import('@pan/store');
    await withLock('.', () => writeAtomic('copy.jsonl', lines().join('\n')));
    return readFileSync('copy.jsonl').length;
  },
  async '@pan/usage CostLedger, billsBy'() {
    const { billsBy, CostLedger } = await import('@pan/usage');
    return billsBy('model', await new CostLedger('.planning/metrics/cost.jsonl').rows()).length;
  },
  async '@pan/workflow nextStep'() {
    const { nextStep, readStanding } = await import('@pan/workflow');
    return nextStep(await readStanding((await openProject()).planning)).action;
  },
};
