import type { ByteSource } from "@cupel/schema"
import type { Variant, Variants } from "./variants.ts"

export interface Samples {
  /** The individual ids (IID), as text. */
  readonly ids: ReadonlyArray<string>
  /** The family ids (FID), where the format has them. */
  readonly families?: ReadonlyArray<string> | undefined
  /** PLINK's phenotype as it is written (1 control, 2 case; 0, -9 and NA missing), where there is one. */
  readonly phenotypes?: ReadonlyArray<string> | undefined
}

/** What is known of a fileset before any genotype is read. */
export interface Header<Layout = unknown, Part = unknown> {
  readonly samples: Samples
  /** The genome build, where the file states it. */
  readonly build?: string | undefined
  /** Whatever the format's reader needs besides the files. It must be cloneable. */
  readonly layout: Layout
  /**
   * Runs of variants, in file order, that threads can read independently: about {@link PART_BYTES} of the file
   * each, or one part for a file that can only be read from its start. They must be cloneable, and depend on
   * the file alone.
   */
  readonly parts: ReadonlyArray<Part>
  /** Every variant, and how many each part holds. A VCF has no index: its variants come with its blocks. */
  readonly index?: { readonly variants: Variants; readonly partSizes: ReadonlyArray<number> } | undefined
}

/** Variants whose calls have just been written to the start of the caller's buffer, one row each. */
export interface Block {
  readonly size: number
  /** Only from a format that has no {@link Header.index}, and only when no `wanted` list was given. */
  readonly variants?: ReadonlyArray<Variant> | undefined
}

/**
 * Reads one part, as many variants at a time as `buffer` holds (at least one).
 *
 * A row is {@link rowBytes} long and laid out as in a `.bed`: four samples a byte, the first in the low bits,
 * coded 0 (two copies of {@link Variant.allele}), 1 (missing), 2 (one copy) or 3 (none). A haploid call is
 * coded as homozygous. The spare bits of a row's last byte may hold anything.
 *
 * `wanted` lists, in rising order and counting from the part's start, the only variants to read.
 */
export type PartReader<Part = unknown> = (
  part: Part,
  buffer: Uint8Array,
  wanted?: Int32Array,
) => AsyncIterable<Block>

/** A genotype file format. Its functions throw an `InputError` for a file that they cannot read. */
export interface GenotypeFormat<Layout = unknown, Part = unknown> {
  /** The files to open beside `path`, such as the `.bim` and `.fam` of a `.bed`. */
  companions(path: string): ReadonlyArray<string>
  /** Checks that the files belong together and are whole, as far as that can be told without the calls. */
  header(file: ByteSource, companions: ReadonlyArray<ByteSource>): Promise<Header<Layout, Part>>
  /** Runs in any thread. */
  reader(file: ByteSource, layout: Layout): PartReader<Part>
}

export const PART_BYTES = 16 << 20

/** Far above any cohort, and low enough that a corrupt count is refused before memory is spent. */
export const MAX_SAMPLES = 20_000_000
export const MAX_VARIANTS = 50_000_000

export const rowBytes = (samples: number): number => Math.ceil(samples / 4)
