import { fieldCount, splitLines } from "./fields.ts"
import type { Variants } from "./variants.ts"

/** Variants as numbers, which are quick to compare. */
export interface Sites {
  readonly size: number
  /** The usual names of the chromosomes that `chromosome` refers to. */
  readonly chromosomes: ReadonlyArray<string>
  readonly chromosome: Int32Array
  /** A hash of the chromosome. Where the position is unknown (0 or less), the id's hash is in `position`. */
  readonly contig: Int32Array
  readonly position: Int32Array
  /** 1 to 4 for A, C, G and T, so that 5 − x is the other strand's; {@link NO_ALLELE}; or a negative hash. */
  readonly allele: Int32Array
  readonly other: Int32Array
}

/** PLINK writes 0 or a dot for the allele that it never saw. */
export const NO_ALLELE = 0

const PLINK_CODES: Readonly<Record<string, string>> = { 23: "X", 24: "Y", 25: "XY", 26: "MT", M: "MT" }

/** `chr1` is 1, and `chrM` and PLINK's 26 are MT. */
export const usualChromosome = (name: string): string => {
  const bare = name
    .toUpperCase()
    .replace(/^CHR(?=.)/, "")
    .replace(/^0(?=\d)/, "")
  return Object.hasOwn(PLINK_CODES, bare) ? PLINK_CODES[bare]! : bare
}

/** On these a person may have one copy, so a call does not say how many copies of an allele there are. */
export const isHaploidInSome = (chromosome: string): boolean => ["X", "Y", "MT"].includes(chromosome)

const hashOf = (text: Uint8Array, from: number, to: number, caseMask: number): number => {
  let hash = 0x811c9dc5
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (text[at]! & caseMask), 0x01000193)
  return hash
}

const LETTERS = new Int8Array(256).fill(-1)
for (const [code, letters] of ["0.", "Aa", "Cc", "Gg", "Tt"].entries())
  for (const letter of letters) LETTERS[letter.charCodeAt(0)] = code

const alleleOf = (text: Uint8Array, from: number, to: number): number =>
  to - from === 1 && LETTERS[text[from]!]! >= 0
    ? LETTERS[text[from]!]!
    : hashOf(text, from, to, 0xdf) | (1 << 31)

const decoder = new TextDecoder()

const positionOf = (text: Uint8Array, from: number, to: number): number => {
  let position = 0
  for (let at = from; at < to; at++) {
    const digit = text[at]! - 48
    if (digit < 0 || digit > 9) return Number(decoder.decode(text.subarray(from, to)))
    position = position * 10 + digit
  }
  return position
}

const DOT = 46

/** Numbers chromosomes as they come. Neighbours mostly share a spelling, which is then decoded once. */
const chromosomeNumbers = (text: Uint8Array) => {
  const numbers = new Map<string, number>()
  let last = { spelling: 0, number: -1, contig: 0 }
  const learn = (spelling: number, written: Uint8Array) => {
    const name = usualChromosome(decoder.decode(written))
    const bytes = new TextEncoder().encode(name)
    if (!numbers.has(name)) numbers.set(name, numbers.size)
    return { spelling, number: numbers.get(name)!, contig: hashOf(bytes, 0, bytes.length, 0xff) }
  }
  return {
    names: () => [...numbers.keys()],
    at: (from: number, to: number) => {
      const spelling = hashOf(text, from, to, 0xff)
      if (spelling !== last.spelling || last.number < 0) last = learn(spelling, text.subarray(from, to))
      return last
    },
  }
}

/** An unplaced variant goes by its id, which is hashed twice since a million would collide in 32 bits. */
const placeById = (sites: Omit<Sites, "chromosomes">, i: number, id: Uint8Array): void => {
  sites.contig[i] = hashOf(id, 1, id.length, 0xff)
  // A variant with neither a position nor an id is like no other.
  const unnamed = id.length === 1 && id[0] === DOT
  sites.position[i] = unnamed ? i : hashOf(id, 0, id.length, 0x7f) + hashOf(id, 0, id.length - 1, 0xff)
}

export const sitesOf = ({ size, text }: Variants): Sites => {
  const ints = () => new Int32Array(size)
  const sites = { size, chromosome: ints(), contig: ints(), position: ints(), allele: ints(), other: ints() }
  const chromosomes = chromosomeNumbers(text)
  let done = 0
  splitLines(text, "variants", (lines) => {
    const { edges, firsts } = lines
    for (let line = 0; line < lines.size; line++) {
      if (fieldCount(lines, line) === 0) continue
      const at = firsts[line]!
      const i = done++
      const { number, contig } = chromosomes.at(edges[at]!, edges[at + 1]!)
      const position = positionOf(text, edges[at + 6]!, edges[at + 7]!)
      sites.chromosome[i] = number
      sites.contig[i] = contig
      sites.position[i] = position
      if (position <= 0) placeById(sites, i, text.subarray(edges[at + 2], edges[at + 3]))
      sites.allele[i] = alleleOf(text, edges[at + 8]!, edges[at + 9]!)
      sites.other[i] = alleleOf(text, edges[at + 10]!, edges[at + 11]!)
    }
  })
  return { ...sites, chromosomes: chromosomes.names() }
}

/** Finds variants by where they lie. */
export interface SiteIndex {
  /** The first variant at the place of variant `i` of `sites`, or −1. */
  first(sites: Sites, i: number): number
  /** Each variant's next at the same place, or −1. */
  readonly next: Int32Array
}

export const indexSites = (indexed: Sites): SiteIndex => {
  const bits = Math.max(4, 33 - Math.clz32(indexed.size))
  const slots = new Int32Array(1 << bits).fill(-1)
  const next = new Int32Array(indexed.size)
  const slotOf = (contig: number, position: number): number => {
    let slot = Math.imul(position ^ contig, 0x9e3779b1) >>> (32 - bits)
    for (; slots[slot]! >= 0; slot = (slot + 1) & (slots.length - 1))
      if (indexed.position[slots[slot]!] === position && indexed.contig[slots[slot]!] === contig) break
    return slot
  }
  for (let i = indexed.size - 1; i >= 0; i--) {
    const slot = slotOf(indexed.contig[i]!, indexed.position[i]!)
    next[i] = slots[slot]!
    slots[slot] = i
  }
  return { next, first: (sites, i) => slots[slotOf(sites.contig[i]!, sites.position[i]!)]! }
}

/** Each unplaced variant is a contig of its own, and many of those are better served by the index. */
const MOST_CONTIGS = 10_000

/** {@link SiteIndex.next}, found far sooner, if the variants are in the order of the genome as most files' are. */
const nextIfSorted = ({ size, contig, position }: Sites): Int32Array | undefined => {
  const next = new Int32Array(size).fill(-1)
  const passed = new Set<number>()
  for (let i = 1; i < size; i++) {
    if (contig[i] !== contig[i - 1]) {
      if (passed.add(contig[i - 1]!).has(contig[i]!) || passed.size > MOST_CONTIGS) return undefined
    } else if (position[i]! < position[i - 1]!) return undefined
    else if (position[i] === position[i - 1]) next[i - 1] = i
  }
  return next
}

/** Marks each variant that has the place and the two alleles of an earlier one. */
export const repeatedSites = (sites: Sites): Uint8Array => {
  const next = nextIfSorted(sites) ?? indexSites(sites).next
  const shared = new Uint8Array(sites.size)
  const repeated = new Uint8Array(sites.size)
  for (let head = 0; head < sites.size; head++) {
    if (shared[head] || next[head]! < 0) continue
    const seen = new Set<string>()
    for (let i = head; i >= 0; i = next[i]!) {
      const alleles = `${Math.min(sites.allele[i]!, sites.other[i]!)} ${Math.max(sites.allele[i]!, sites.other[i]!)}`
      shared[i] = 1
      repeated[i] = seen.size === seen.add(alleles).size ? 1 : 0
    }
  }
  return repeated
}
