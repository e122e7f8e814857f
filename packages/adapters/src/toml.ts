import { stringify } from 'smol-toml';

/** `fields`, and then `text` under `key` with its line breaks as they are, so that people can edit and merge it. */
export function tomlWithText(fields: Record<string, string>, key: string, text: string): string {
  const escaped = text.replaceAll('\\', '\\\\').replaceAll('"""', '""\\"');
  return `${stringify(fields).trimEnd()}\n${key} = """\n${escaped}\n"""\n`;
}
