import { findBloat, findMarks, findStubs, type Spot } from '@pan/gates/upkeep';
import type { Tree } from '@pan/repo';
import type { Project } from '../open.ts';
import { type Item, idFor, type Kind } from './item.ts';

const MOST_LINES = 50;

export async function marksIn(project: Project, tree: Tree): Promise<Item[]> {
  const [marks, stubs] = await Promise.all([findMarks(tree, within(project)), findStubs(tree, within(project))]);
  const isInStub = ({ file, line }: Spot): boolean =>
    stubs.some((stub) => stub.file === file && stub.line - 1 <= line && line <= stub.endLine);
  const rank = ({ title }: Spot): Rank =>
    title.startsWith('FIXME') ? { category: 'stability', priority: 3 } : { category: 'cleanup', priority: 5 };
  const loose = marks.filter((mark) => !isInStub(mark));
  return [
    ...(await itemsOf('stub', stubs, tree, () => ({ category: 'features', priority: 3 }))),
    ...(await itemsOf('mark', loose, tree, rank)),
  ];
}

export async function bloatIn(project: Project, tree: Tree): Promise<Item[]> {
  const { duplicates, unused } = await findBloat(tree, within(project));
  const rank = (): Rank => ({ category: 'distill', priority: 6 });
  return [...(await itemsOf('unused', unused, tree, rank)), ...(await itemsOf('duplicate', duplicates, tree, rank))];
}

type Rank = Pick<Item, 'category' | 'priority'>;

function within(project: Project): (path: string) => boolean {
  return (path) => project.isCode(path) && !project.fromRepo(path).startsWith('../');
}

function itemsOf(kind: Kind, spots: readonly Spot[], tree: Tree, rank: (spot: Spot) => Rank): Promise<Item[]> {
  const seen = new Map<string, number>();
  return Promise.all(
    spots.map(async (spot) => {
      const { file, line, key, title, also = [] } = spot;
      const first = idFor(kind, file, key);
      const repeats = seen.get(first) ?? 0;
      seen.set(first, repeats + 1);
      const id = repeats === 0 ? first : idFor(kind, file, key, `${repeats}`);
      const places = [spot, ...also.slice(0, 1)];
      const excerpts = places.map((place) => excerpt(tree, place, MOST_LINES / places.length));
      return { id, kind, ...rank(spot), title, file, line, detail: (await Promise.all(excerpts)).join('\n\n') };
    }),
  );
}

const AROUND = 3;

async function excerpt(tree: Tree, place: Pick<Spot, 'file' | 'line' | 'endLine'>, most: number): Promise<string> {
  const first = Math.max(1, place.line - AROUND);
  const lines = ((await tree.read(place.file)) ?? '').split(/\r?\n/, place.endLine + AROUND).slice(first - 1);
  const shown = lines.slice(0, most).map((text, index) => `${first + index}  ${text.slice(0, 200)}`);
  return [place.file, ...shown].join('\n');
}
