export interface Task {
  line: number;
  /** `auto` unless the task says otherwise. */
  type: string;
  name?: string;
  files: string[];
  action?: string;
  verify?: {
    line: number;
    text: string;
    /** The shell text of `<automated>`, or of a `<verify>` that holds a bare command. */
    command?: string;
    /** What the command does when the work is wrong. */
    failsWhen?: string;
  };
  done?: string;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" };

/** Task markup looks like XML and is not: it holds raw `&&` and `List<T>`, and tags are left unclosed. */
export function scanTasks(body: string, bodyLine: number): Task[] {
  const starts = [...body.matchAll(/<task(?<=(?:^[ \t]{0,16}|<tasks>|<\/task>)<task)(\s[^<>]*)?>/gm)];
  let [line, counted] = [bodyLine, 0];
  const lineAt = (offset: number): number => {
    line += body.slice(counted, offset).split('\n').length - 1;
    counted = Math.max(counted, offset);
    return line;
  };
  return starts.map((start, index) => {
    const [markup = ''] = body.slice(start.index, starts[index + 1]?.index).split(/(?<!`)<\/tasks?>/, 1);
    const attribute = (name: string): string | undefined =>
      new RegExp(`\\b${name}\\s*=\\s*(?:["“]([^"”]*)|'([^']*)|([\\w:-]+))`)
        .exec(start[1] ?? '')
        ?.slice(1)
        .join('');
    const taskLine = lineAt(start.index);
    const verify = tagText(markup, 'verify');
    return {
      line: taskLine,
      type: attribute('type') ?? 'auto',
      name: tagText(markup, 'name') ?? tagText(markup, 'title') ?? attribute('name'),
      files: (tagText(markup, 'files') ?? '').split(/[,\n]/).flatMap((entry) => pathIn(entry) ?? []),
      action: tagText(markup, 'action'),
      verify: verify
        ? {
            line: lineAt(start.index + markup.search(/(?<!`)<verify[\s>]/)),
            text: verify,
            command: commandIn(verify),
            failsWhen: tagText(markup, 'fails_when'),
          }
        : undefined,
      done: tagText(markup, 'done'),
    };
  });
}

/** The text between the first `<tag>` and its end, or undefined if there is none or it is empty. */
export function tagText(markup: string, tag: string): string | undefined {
  const opening = new RegExp(`(?<!\`)<${tag}(?:\\s[^<>]*)?>`).exec(markup);
  if (!opening) return undefined;
  const [text = ''] = markup.slice(opening.index + opening[0].length).split(`</${tag}>`, 1);
  return text.trim() || undefined;
}

function commandIn(verify: string): string | undefined {
  const automated = verify.split(/(?=<automated[\s>])/).flatMap((part) => tagText(part, 'automated') ?? []);
  const text = automated.join('\n') || (verify.split(/<(?:fails_when|manual|human)/, 1)[0] ?? '').trim();
  const quoted = /```\w*\n(.*?)```/s.exec(text)?.[1] ?? /^(?:Run:? )?`([^`]+)`/.exec(text)?.[1];
  // Outside <automated>, what starts with a capital or a bullet is a sentence.
  const bare = automated.length > 0 || /^(?:[a-z.!([/]|[A-Z_]+=)/.test(text) ? text : undefined;
  return (quoted ?? bare)
    ?.replace(/^<!\[CDATA\[|\]\]>$/g, '')
    .replace(/&(amp|lt|gt|quot|apos|#39);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .trim();
}

/** The path in an entry such as "- `src/a.ts` (new)" or "src/a.ts - the parser". */
export function pathIn(entry: string): string | undefined {
  const text = entry.trim().replace(/^[-*]\s+/, '');
  const [path = ''] = (/^`([^`]+)`/.exec(text)?.[1] ?? text).split(/\s[(—–#]|\s--?\s|:\s/, 1);
  const clean = path.trim().replaceAll('\\', '/').replace(/^\.\//, '');
  return /^(|none|n\/a|-|\(.*\))$/i.test(clean) ? undefined : clean;
}
