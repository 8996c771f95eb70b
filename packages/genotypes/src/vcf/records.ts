import { startKernel } from "@cupel/numerics"
import { MAX_ALTERNATES } from "../faults.ts"
import { wasm } from "../generated/vcf.ts"
import { NEWLINE } from "../lines.ts"
import { rowBytes } from "../source.ts"
import type { Variant } from "../variants.ts"
import { FIXED_COLUMNS } from "./header.ts"

interface Kernel {
  fieldEnd(start: number): number
  lineEnd(start: number): number
  calls(start: number, samples: number, allele: number, alternates: number, out: number): number
  readonly faultySample: WebAssembly.Global
}

const SPARE_BYTES = 64
const ALL_MISSING = 0x55
const COLON = 58

const CUT_SHORT = "Check that the file was not cut short."
/** What each fault of the kernel means, from −1 down, given the number of the sample. */
const FAULTS: ReadonlyArray<(sample: number) => readonly [cause: string, remedy: string]> = [
  (sample) => [`has calls for only ${sample} of the samples`, CUT_SHORT],
  () => ["has more calls than there are samples", "Check the header line."],
  (sample) => [
    `has a call that cannot be read, for sample number ${sample + 1}`,
    "Write it like 0/1, 1|1 or ./.",
  ],
  (sample) => [
    `has a call of an allele that ALT does not list, for sample number ${sample + 1}`,
    "Correct the record.",
  ],
  (sample) => [
    `has a call of more than two alleles, for sample number ${sample + 1}`,
    "Only haploid and diploid calls can be used: set it to missing, or remove the record.",
  ],
]

/** Walks the records of some whole lines. Positions are addresses in the kernel's memory. */
export class Records {
  /** The current record's CHROM, POS, ID, REF and ALT. */
  private site: ReadonlyArray<string> = []
  alternates: ReadonlyArray<string> = []
  /** How many lines have been passed. */
  lines = 0

  private kernel!: Kernel
  private memory!: Uint8Array
  private text: Uint8Array = new Uint8Array()
  private row!: Uint8Array
  private end = 0
  private next = 0
  /** Where the calls start, or 0 in a record that has none. */
  private calls = 0
  /** Whether `next` has yet to be moved to the end of the current line. */
  private midLine = false
  private readonly decoder = new TextDecoder()
  private readonly samples: number
  private readonly refuse: (cause: string, remedy: string) => Error

  constructor(samples: number, refuse: (cause: string, remedy: string) => Error) {
    this.samples = samples
    this.refuse = refuse
  }

  load(lines: Uint8Array): void {
    if (lines.length + SPARE_BYTES > this.text.length) {
      const stride = rowBytes(this.samples)
      const { exports, arrays } = startKernel(wasm, {
        row: ["u8", stride + SPARE_BYTES],
        text: ["u8", Math.ceil(1.5 * lines.length) + (1 << 20)],
      })
      this.kernel = exports as Kernel
      this.memory = new Uint8Array(arrays.text.buffer)
      this.text = arrays.text
      this.row = arrays.row.subarray(0, stride)
    }
    this.text.set(lines)
    this.next = this.text.byteOffset
    this.end = this.next + lines.length
    this.midLine = false
  }

  /** Moves to the next record that lies below line `skipped`. False when the loaded lines are used up. */
  advance(skipped: number): boolean {
    for (;;) {
      if (this.midLine) this.next = this.kernel.lineEnd(this.next) + 1
      this.midLine = this.next < this.end
      if (!this.midLine) return false
      if (++this.lines > skipped && this.readSite()) return true
    }
  }

  private fault(cause: string, remedy: string): Error {
    const [chromosome = "", position = ""] = this.site
    return this.refuse(`The record at ${chromosome.slice(0, 40)}:${position.slice(0, 20)} ${cause}.`, remedy)
  }

  /** False for a blank line. */
  private readSite(): boolean {
    const { memory, kernel } = this
    let siteEnd = this.next
    let format = this.next
    let at = this.next - 1
    let fields = 0
    do {
      format = at + 1
      at = kernel.fieldEnd(format)
      if (++fields <= 5) siteEnd = at
    } while (fields < FIXED_COLUMNS.length && memory[at] !== NEWLINE)
    const site = this.decoder.decode(memory.subarray(this.next, siteEnd))
    if (memory[at] === NEWLINE && site.trim() === "") return false
    if (site.startsWith("#"))
      throw this.refuse(
        "A header line lies among the records.",
        "Join VCFs with bcftools concat, or give them one by one.",
      )
    this.site = site.split("\t")
    if (memory[at] === NEWLINE) throw this.fault("ends before its calls", CUT_SHORT)
    if (!/^\d{1,15}$/.test(this.site[1]!))
      throw this.fault("has a position that is not a whole number", "Correct it.")
    this.alternates = this.site[4]!.split(",", MAX_ALTERNATES + 1)
    if (this.alternates.length > MAX_ALTERNATES)
      throw this.fault(`has more than ${MAX_ALTERNATES} ALT alleles`, "Remove it.")
    const called =
      memory[format] === 71 &&
      memory[format + 1] === 84 &&
      (at === format + 2 || memory[format + 2] === COLON)
    if (!called && this.decoder.decode(memory.subarray(format, at)).split(":").includes("GT"))
      throw this.fault(
        "has a FORMAT that does not start with GT",
        "Put GT first, as the VCF specification requires.",
      )
    this.calls = called ? at + 1 : 0
    return true
  }

  variant(alternate: number): Variant {
    const [chromosome, position, id, other] = this.site as [string, string, string, string]
    return { chromosome, id, position: Number(position), allele: this.alternates[alternate]!, other }
  }

  /** The copies of one ALT allele. The row is overwritten by the next call. */
  decode(alternate: number): Uint8Array {
    if (!this.calls) return this.row.fill(ALL_MISSING)
    const end = this.kernel.calls(
      this.calls,
      this.samples,
      alternate + 1,
      this.alternates.length,
      this.row.byteOffset,
    )
    if (end < 0) throw this.fault(...FAULTS[-end - 1]!(this.kernel.faultySample.value))
    this.next = end
    return this.row
  }
}
