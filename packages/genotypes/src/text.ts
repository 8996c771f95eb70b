import { type ByteSource, inputError } from "@cupel/schema"

const MAX_BYTES = 2 ** 31 - 1

/** The whole of a file that lists samples or variants. */
export const readWhole = (file: ByteSource): Promise<Uint8Array> => {
  if (file.size > MAX_BYTES)
    throw inputError({
      file: file.name,
      cause: "It is larger than 2 GB.",
      remedy: "Split the fileset by chromosome.",
    })
  return file.read(0, file.size)
}
