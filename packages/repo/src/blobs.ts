type ReadBatch = (input: string) => Promise<Buffer>;

/** Reads blobs by id. All that are asked for in one turn of the event loop cost a single git process. */
export class Blobs {
  readonly #readBatch: ReadBatch;
  readonly #known = new Map<string, Promise<Buffer | undefined>>();
  #next: { ids: string[]; blobs: Promise<Map<string, Buffer>> } | undefined;

  constructor(readBatch: ReadBatch) {
    this.#readBatch = readBatch;
  }

  read(id: string): Promise<Buffer | undefined> {
    const blob = this.#known.get(id) ?? this.#enqueue(id);
    this.#known.set(id, blob);
    return blob;
  }

  async #enqueue(id: string): Promise<Buffer | undefined> {
    this.#next ??= { ids: [], blobs: new Promise(setImmediate).then(() => this.#flush()) };
    this.#next.ids.push(id);
    return (await this.#next.blobs).get(id);
  }

  async #flush(): Promise<Map<string, Buffer>> {
    const ids = this.#next?.ids ?? [];
    this.#next = undefined;
    return parseBatch(await this.#readBatch(`${ids.join('\n')}\n`));
  }
}

/** `git cat-file --batch` prints "id type size", the content and a line break, or "id missing". */
function parseBatch(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let offset = 0; offset < output.length; ) {
    const headerEnd = output.indexOf('\n', offset);
    const [id = '', , size] = output.toString('latin1', offset, headerEnd).split(' ');
    offset = headerEnd + 1;
    if (size === undefined) continue;
    blobs.set(id, output.subarray(offset, offset + Number(size)));
    offset += Number(size) + 1;
  }
  return blobs;
}
