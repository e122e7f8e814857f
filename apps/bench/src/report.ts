import { type Figure, isMet } from './aims/aim.ts';
import { growthOf, shareOf } from './aims/of-cases.ts';
import type { Kind } from './cases/case.ts';
import type { Result } from './everything.ts';
import { PHASES } from './inputs/shape.ts';

const TITLES: Record<Kind, string> = {
  verb: 'Verbs',
  hook: 'Hooks',
  mcp: 'MCP',
  installer: 'The installer',
  library: 'Libraries, with their import',
};

const ms = (time: number): string => time.toFixed(time < 100 ? 1 : 0);
const ratio = (value: number): string => value.toFixed(value < 10 ? 2 : 1);

export function markdown(result: Result): string {
  const { machine, seed, clock, aims, failures } = result;
  return [
    `Milliseconds of ${clock === 'cpu' ? 'CPU' : 'wall'} time on ${machine}, with seed ${seed}.`,
    `The small project has ${PHASES.small} phases, and the large one ${PHASES.large}: ten times the usual size.
Growth is what the large one adds to a bare \`node\`, over what the small one adds.`,
    section(
      'Not timed',
      ['Name', 'Why'],
      failures.map(({ name, error }) => [name, error]),
    ),
    aimsSection(aims),
    ...result.peers.map((peer) => peerSection(peer, result)),
    ...(Object.keys(TITLES) as Kind[]).map((kind) => kindSection(kind, result)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function aimsSection(figures: readonly Figure[]): string {
  const shown = (value: number, unit: string): string => `${Number(value.toPrecision(3))} ${unit}`.trim();
  const excess = ({ value = 0, bound, limit }: Figure): number =>
    bound === 'at most' ? value / limit : limit / (value || Infinity);
  const rows = figures
    .toSorted((a, b) => excess(b) - excess(a))
    .map((figure) => {
      const { what, value, unit, bound, limit } = figure;
      const verdict = value === undefined ? 'not measured' : isMet(figure) ? 'met' : '**missed**';
      return [what, value === undefined ? '' : shown(value, unit), `${bound} ${shown(limit, unit)}`, verdict];
    });
  return section('Aims', ['What', 'Measured', 'Aim', 'Verdict'], rows);
}

function peerSection({ name, version }: Result['peers'][number], { timings, clock }: Result): string {
  const rows = timings.flatMap((timing) => {
    const theirs = timing.peers[name];
    if (!theirs) return [];
    const shares = [shareOf(timing, theirs, 'small', clock), shareOf(timing, theirs, 'large', clock)];
    const cells = (['small', 'large'] as const).flatMap((size, index) => [
      ms(timing.pan[size][clock]),
      ms(theirs[size][clock]),
      ratio(shares[index] ?? 0),
    ]);
    return [{ rank: Math.max(...shares), cells: [`\`${timing.name}\``, ms(timing.bare[clock]), ...cells] }];
  });
  const head = ['Case', 'node', 'Small: PAN', 'Peer', 'Added ÷ peer’s', 'Large: PAN', 'Peer', 'Added ÷ peer’s'];
  return section(`Beside ${name} ${version}`, head, worstFirst(rows));
}

function kindSection(kind: Kind, { timings, clock }: Result): string {
  const rows = timings
    .filter((timing) => timing.kind === kind)
    .map((timing) => {
      const [bare, small, large] = [timing.bare[clock], timing.pan.small[clock], timing.pan.large[clock]];
      const cells = [
        ms(bare),
        ms(small),
        ratio(small / bare),
        ms(large),
        ratio(large / bare),
        ratio(growthOf(timing, clock)),
      ];
      return { rank: large / bare, cells: [`\`${timing.name}\``, ...cells] };
    });
  return section(TITLES[kind], ['Case', 'node', 'Small', '÷ node', 'Large', '÷ node', 'Growth'], worstFirst(rows));
}

function worstFirst(rows: { rank: number; cells: string[] }[]): string[][] {
  return rows.toSorted((a, b) => b.rank - a.rank).map(({ cells }) => cells);
}

function section(title: string, head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0
    ? [`## ${title}\n`, line(head), `${'|---'.repeat(head.length)}|`, ...rows.map(line)].join('\n')
    : '';
}
