// Refusals that several readers share.
import { inputError } from "@cupel/schema"

/** The most ALT alleles at one site. */
export const MAX_ALTERNATES = 65_535

export const tooManyVariants = (file: string) =>
  inputError({
    file,
    cause: "It has too many variants for one fileset.",
    remedy: "Split the fileset by chromosome.",
  })

export const shrank = (file: string) =>
  inputError({ file, cause: "It shrank while it was read.", remedy: "Run again." })
