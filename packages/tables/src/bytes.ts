import { type ByteSource, inputError, isCupelError } from "@cupel/schema"
import { checkLimit, TABLE_LIMITS } from "./limits.ts"

const PIECE_BYTES = 1 << 18

/** A source over bytes or text that are already in memory. */
export const memorySource = (name: string, content: Uint8Array | string): ByteSource => {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content
  return {
    name,
    size: bytes.length,
    read: async (offset, length, into) => {
      const piece = bytes.subarray(offset, offset + length)
      into?.set(piece)
      return into ? into.subarray(0, piece.length) : piece
    },
  }
}

/** The source's bytes, a piece at a time. */
export async function* plainPieces(source: ByteSource): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES)
    yield await source.read(offset, PIECE_BYTES)
}

export const isGzip = async (source: ByteSource): Promise<boolean> =>
  (await source.read(0, 2)).join() === "31,139"

type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

async function* webGunzip(packed: Pieces): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip")
  const [reader, writer] = [readable.getReader(), writable.getWriter()]
  const feed = async () => {
    for await (const piece of packed) await writer.write(piece as Uint8Array<ArrayBuffer>)
    await writer.close()
  }
  // A failure on either side reaches the reader.
  feed().catch((thrown) => writer.abort(thrown).catch(() => {}))
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
  } finally {
    reader.cancel().catch(() => {})
  }
}

/** What a gzip file holds, or what some of its members hold, a piece at a time. */
export async function* gunzippedPieces(
  source: ByteSource,
  packed: Pieces = plainPieces(source),
): AsyncGenerator<Uint8Array> {
  try {
    yield* (source.gunzip ?? webGunzip)(packed)
  } catch (thrown) {
    if (isCupelError(thrown)) throw thrown
    throw inputError({
      file: source.name,
      cause: "Its gzip data is damaged or cut short.",
      remedy: "Copy it again.",
    })
  }
}

/** Deflate shrinks nothing by more than this. */
const MOST_COMPRESSION = 1032

/** Refuses text that is too long before any is kept. A gzip file that could be is unpacked once just to see. */
export const checkTextSize = async (source: ByteSource): Promise<void> => {
  checkLimit(source.name, "bytes", source.size)
  if (source.size * MOST_COMPRESSION <= TABLE_LIMITS.bytes || !(await isGzip(source))) return
  let total = 0
  for await (const { length } of gunzippedPieces(source)) {
    total += length
    checkLimit(source.name, "bytes", total)
  }
}

const decoderFor = (file: string, start: Uint8Array, stated = "utf-8") => {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be", "239,187": "utf-8" }[
    start.subarray(0, 2).join()
  ]
  try {
    return new TextDecoder(marked ?? stated, { fatal: true })
  } catch {
    throw inputError({
      file,
      key: "encoding",
      cause: `There is no encoding called "${stated}".`,
      remedy: "Use a name such as utf-8, windows-1252 or shift_jis.",
    })
  }
}

/** Text in the encoding that a byte-order mark names, or else the stated one, or else UTF-8. */
export async function* textPieces(source: ByteSource, encoding?: string): AsyncGenerator<string> {
  const file = source.name

  let decoder: ReturnType<typeof decoderFor> | undefined
  const decode = (bytes?: Uint8Array): string => {
    try {
      const text = decoder?.decode(bytes, { stream: bytes !== undefined }) ?? ""
      if (!text.includes("\0")) return text
    } catch {}
    throw inputError({
      file,
      cause: `It is not ${decoder?.encoding.toUpperCase()} text: it is binary, or in an encoding that cannot be known.`,
      remedy: 'Save it as "CSV UTF-8", or set encoding, for example to windows-1252 or utf-16le.',
    })
  }
  for await (const piece of (await isGzip(source)) ? gunzippedPieces(source) : plainPieces(source)) {
    decoder ??= decoderFor(file, piece, encoding)
    yield decode(piece)
  }
  yield decode()
}

/** The first few thousand characters of a text file, which may be gzipped. */
export const openingText = async (source: ByteSource): Promise<string> => {
  for await (const text of textPieces(source)) if (text) return text
  return ""
}
