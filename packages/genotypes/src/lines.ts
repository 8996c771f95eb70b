import { inputError } from "@cupel/schema"

export const NEWLINE = 10
/** A VCF line of half a million samples, with 500 bytes for each. */
const MAX_LINE_BYTES = 256_000_000

export const checkLineBytes = (file: string, bytes: number): void => {
  if (bytes > MAX_LINE_BYTES)
    throw inputError({
      file,
      cause: "It has a line of more than 256 MB.",
      remedy: "Check that it is the right file.",
    })
}

/** The pieces, one after another. */
export const joinBytes = (pieces: ReadonlyArray<Uint8Array>): Uint8Array => {
  const whole = new Uint8Array(pieces.reduce((total, { length }) => total + length, 0))
  let at = 0
  for (const piece of pieces) {
    whole.set(piece, at)
    at += piece.length
  }
  return whole
}

/** The same bytes in pieces that each end with a line feed. A last line that lacks one is given one. */
export async function* wholeLines(
  file: string,
  pieces: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let held: Array<Uint8Array> = []
  let heldBytes = 0
  for await (const piece of pieces) {
    const first = piece.indexOf(NEWLINE) + 1
    const last = first && piece.lastIndexOf(NEWLINE) + 1
    if (first) {
      yield joinBytes([...held, piece.subarray(0, first)])
      if (last > first) yield piece.subarray(first, last)
      held = []
      heldBytes = 0
    }
    held.push(piece.subarray(last))
    heldBytes += piece.length - last
    checkLineBytes(file, heldBytes)
  }
  if (heldBytes > 0) yield joinBytes([...held, Uint8Array.of(NEWLINE)])
}
