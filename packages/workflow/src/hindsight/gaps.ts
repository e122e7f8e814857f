import { itemsIn, linesUnder, outline, type Phase, type Planning, parseDocument, phaseFileKind } from '@pan/planning';

export interface Gap {
  phase: string;
  text: string;
  file: string;
  line?: number;
}

type Found = Pick<Gap, 'text' | 'line'>;

/** What every round of a phase's verification found lacking, closed since or not. */
export function gapsOf(planning: Planning, { id, number, directory }: Phase): Gap[] {
  const reports = (directory ? planning.disk.list(directory).files : [])
    .filter((name) => phaseFileKind(name, id)?.kind === 'verification')
    .map((name) => `${directory}/${name}`);
  return reports.flatMap((file) => {
    const listed = planning.read(file, inFrontmatter).value ?? [];
    // The body tells the same gaps again in other words.
    const found = listed.length > 0 ? listed : (planning.read(file, inBody).value ?? []);
    return found.map((gap) => ({ phase: number, file, ...gap }));
  });
}

function inFrontmatter(source: string, file: string): Found[] {
  const { fields } = parseDocument(source, file);
  return [...fields.get('gaps').items, ...fields.get('re_verification').get('gaps_closed').items].map((item) => ({
    text: [item.get('truth').text, item.get('reason').text].filter(Boolean).join(': ') || (item.text ?? ''),
    line: item.line,
  }));
}

/** Under a heading about gaps, each bullet, numbered item or lower heading is one. So is a "Gap 2: …" anywhere. */
function inBody(source: string, file: string): Found[] {
  const lines = outline(source, file);
  const numbered = lines.flatMap(({ text, number }) => {
    const title = /^[#*\s-]{0,12}Gap #?\d+\b[*:.)\s—–-]+(.+)/i.exec(text)?.[1];
    return title ? { text: title, line: number } : [];
  });
  const section = lines.find(({ heading }) => /^\W*(?:\w+ )?gaps\b/i.test(heading?.title ?? ''));
  const under = section ? linesUnder(lines, section) : [];
  const headed = under.flatMap(({ heading, number }) =>
    heading && /^\d+[.)]/.test(heading.title) ? { text: heading.title.replace(/^\S+\s/, ''), line: number } : [],
  );
  const saysNone = /^\W*(?:no|none|zero|all)\b/i.test(under.find(({ text }) => text)?.text ?? '');
  const items = saysNone ? [] : itemsIn(under).filter(({ indent }) => indent === 0);
  return ([numbered, headed, items].find(({ length }) => length > 0) ?? []).map(({ text, line }) => ({
    text: text.replaceAll('**', '').trim(),
    line,
  }));
}
