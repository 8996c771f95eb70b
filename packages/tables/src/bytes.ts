import { type ByteSource, inputError } from "@cupel/schema"
import { checkLimit } from "./limits.ts"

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

export async function* plainPieces(source: ByteSource): AsyncGenerator<Uint8Array> {
  checkLimit(source.name, "bytes", source.size)
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES)
    yield await source.read(offset, PIECE_BYTES)
}

export async function* gunzippedPieces(source: ByteSource): AsyncGenerator<Uint8Array> {
  const packed = new Blob([(await source.read(0, source.size)) as Uint8Array<ArrayBuffer>])
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader()
  const damaged = (): never => {
    throw inputError({
      file: source.name,
      cause: "Its gzip data is damaged or cut short.",
      remedy: "Copy it again.",
    })
  }
  for (let total = 0; ; ) {
    const { value } = await reader.read().catch(damaged)
    if (!value) return
    total += value.length
    checkLimit(source.name, "bytes", total)
    yield value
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
export async function* textPieces(file: string, pieces: AsyncIterable<Uint8Array>, encoding?: string) {
  let decoder: ReturnType<typeof decoderFor> | undefined
  const decode = (bytes?: Uint8Array): string => {
    try {
      const text = decoder?.decode(bytes, { stream: bytes !== undefined }) ?? ""
      if (!text.includes("\0")) return text
    } catch {}
    throw inputError({
      file,
      cause: `It is not ${decoder?.encoding.toUpperCase()} text, and its encoding cannot be known.`,
      remedy: 'Save it as "CSV UTF-8", or set encoding, for example to windows-1252 or utf-16le.',
    })
  }
  for await (const piece of pieces) {
    decoder ??= decoderFor(file, piece, encoding)
    yield decode(piece)
  }
  yield decode()
}
