// A stored model, summary or shard is a line of JSON, then the arrays that the line lists, each from a multiple of
// eight bytes and little-endian, then the SHA-256 of all that came before.
import { type ByteSource, decodeInput, inputError } from "@cupel/schema"
import * as Schema from "effect/Schema"

const MAX_STORED_BYTES = 2 ** 31 - 1
const MAX_HEADER_BYTES = 256 << 20
const DIGEST_BYTES = 32

export interface StoredFormat {
  /** Lower-case words joined by hyphens, such as `cupel-manb-model`. */
  readonly name: string
  readonly version: number
  /** What such a file holds, for messages: "a model". */
  readonly holds: string
}

/** Matches the start of a file in this format, for `Files.writeFile`. */
export const openingOf = ({ name }: StoredFormat): RegExp => new RegExp(`^\\{"format":"${name}"`)

const TYPES = { u8: Uint8Array, i32: Int32Array, u32: Uint32Array, f32: Float32Array, f64: Float64Array }
type TypeName = keyof typeof TYPES
export type StoredArray = (typeof TYPES)[TypeName]["prototype"]

export const Whole = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))

const Header = Schema.Struct({
  format: Schema.String,
  version: Whole,
  arrays: Schema.Array(
    Schema.Tuple([Schema.String, Schema.Literals(["u8", "i32", "u32", "f32", "f64"]), Whole]),
  ),
  facts: Schema.Unknown,
})

const aligned = (bytes: number): number => 8 * Math.ceil(bytes / 8)

const sha256 = async (bytes: Uint8Array): Promise<Uint8Array> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource))

const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")

const bytesOf = (values: ArrayBufferView): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength)

/** A short name for some content. */
export const digestOf = async (...parts: ReadonlyArray<string | ArrayBufferView>): Promise<string> => {
  const each = await Promise.all(
    parts.map((part) => sha256(typeof part === "string" ? new TextEncoder().encode(part) : bytesOf(part))),
  )
  return hex(await sha256(Uint8Array.from(each.flatMap((digest) => [...digest])))).slice(0, 32)
}

export const pack = async (
  { name, version, holds }: StoredFormat,
  facts: object,
  arrays: Readonly<Record<string, StoredArray>>,
): Promise<Uint8Array> => {
  const typeOf = (values: StoredArray) => Object.entries(TYPES).find(([, type]) => values instanceof type)![0]
  const listed = Object.entries(arrays).map(([name, values]) => [name, typeOf(values), values.length])
  const line = JSON.stringify({
    format: name,
    version,
    arrays: listed,
    facts,
  })
  const pieces = [new TextEncoder().encode(`${line}\n`), ...Object.values(arrays).map(bytesOf)]
  const size = pieces.reduce((total, piece) => total + aligned(piece.length), DIGEST_BYTES)
  if (size > MAX_STORED_BYTES)
    throw inputError({
      cause: `The file of ${holds} would be larger than 2 GB.`,
      remedy: "Split the work into more shards.",
    })
  const bytes = new Uint8Array(size)
  let offset = 0
  for (const piece of pieces) {
    bytes.set(piece, offset)
    offset += aligned(piece.length)
  }
  bytes.set(await sha256(bytes.subarray(0, offset)), offset)
  return bytes
}

/** The name and version of a file's format, going by its first bytes. Undefined if it is no such file. */
export const storedFormat = async (source: ByteSource): Promise<Omit<StoredFormat, "holds"> | undefined> => {
  const opening = new TextDecoder().decode(await source.read(0, 100))
  const [, name, version] = /^\{"format":"(cupel-[a-z-]+)","version":(\d+)/.exec(opening) ?? []
  return name === undefined ? undefined : { name, version: Number(version) }
}

const checkFormat = async (source: ByteSource, { name, version, holds }: StoredFormat): Promise<void> => {
  const found = await storedFormat(source)
  if (found?.name !== name)
    throw inputError({
      file: source.name,
      cause: `It is ${found ? `a ${found.name} file, not` : "not"} a ${name} file.`,
      remedy: `Give a file that holds ${holds}.`,
    })
  if (found.version !== version)
    throw inputError({
      file: source.name,
      cause: `It is in version ${found.version} of the ${name} format, and this cupel reads version ${version}.`,
      remedy: found.version > version ? "Update cupel." : "Make it again.",
    })
}

/** The contents of a stored file. Each method refuses what does not fit. */
export interface Unpacked {
  readonly file: string
  readonly digest: string
  facts<A>(schema: Schema.Codec<A, unknown>): A
  /** An array with this length, if one is given. Its numbers must be finite, unless it may have `gaps`. */
  array<Name extends TypeName>(
    name: string,
    type: Name,
    length?: number,
    gaps?: boolean,
  ): (typeof TYPES)[Name]["prototype"]
  check(holds: boolean, what: string): void
}

const parsed = (bytes: Uint8Array): unknown => {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return undefined
  }
}

const allFinite = (values: StoredArray): boolean => {
  let zero = 0
  if (values instanceof Float64Array || values instanceof Float32Array)
    for (let i = 0; i < values.length; i++) zero += 0 * values[i]!
  return zero === 0
}

export const unpack = async (source: ByteSource, format: StoredFormat): Promise<Unpacked> => {
  const file = source.name
  await checkFormat(source, format)
  const check = (holds: boolean, what: string): void => {
    if (!holds)
      throw inputError({ file, cause: `It is damaged: ${what}.`, remedy: "Copy it or make it again." })
  }
  check(source.size <= MAX_STORED_BYTES, "it is larger than 2 GB")
  const bytes = await source.read(0, source.size, new Uint8Array(source.size))
  const end = bytes.length - DIGEST_BYTES
  const digest = hex(await sha256(bytes.subarray(0, end)))
  check(digest === hex(bytes.subarray(end)), "it was cut short or changed after it was written")
  const lineEnd = bytes.subarray(0, MAX_HEADER_BYTES).indexOf(10)
  const line = lineEnd > 0 ? parsed(bytes.subarray(0, lineEnd)) : undefined
  check(line !== undefined, "its first line is not JSON")
  const header = decodeInput(Header, line, { file })
  const places = new Map<string, { type: TypeName; offset: number; length: number }>()
  let offset = aligned(lineEnd + 1)
  for (const [name, type, length] of header.arrays) {
    places.set(name, { type, offset, length })
    offset += aligned(length * TYPES[type].BYTES_PER_ELEMENT)
  }
  check(offset === end, "its arrays do not fill it")
  return {
    file,
    digest,
    check,
    facts: (schema) => decodeInput(schema, header.facts, { file }),
    array: (name, type, length, gaps) => {
      const place = places.get(name)
      check(
        place?.type === type && (length === undefined || place.length === length),
        `"${name}" is missing or has the wrong size`,
      )
      const values = new TYPES[type](bytes.buffer as ArrayBuffer, place!.offset, place!.length)
      check(gaps || allFinite(values), `"${name}" holds something that is not a number`)
      return values
    },
  }
}
