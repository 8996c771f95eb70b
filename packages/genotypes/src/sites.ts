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

export const sitesOf = ({ size, text, starts }: Variants): Sites => {
  const ints = () => new Int32Array(size)
  const sites = { size, chromosome: ints(), contig: ints(), position: ints(), allele: ints(), other: ints() }
  const numbers = new Map<string, number>()
  const edges = new Uint32Array(12)
  let [written, number, contig] = [Number.NaN, 0, 0]
  for (let i = 0; i < size; i++) {
    const end = starts[i + 1]!
    for (let edge = 0, at = starts[i]!; edge < 12; edge += 2) {
      while (text[at]! <= 32) at++
      edges[edge] = at
      while (at < end && text[at]! > 32) at++
      edges[edge + 1] = at
    }
    const spelling = hashOf(text, edges[0]!, edges[1]!, 0xff)
    if (spelling !== written) {
      const name = usualChromosome(decoder.decode(text.subarray(edges[0], edges[1])))
      const bytes = new TextEncoder().encode(name)
      if (!numbers.has(name)) numbers.set(name, numbers.size)
      written = spelling
      number = numbers.get(name)!
      contig = hashOf(bytes, 0, bytes.length, 0xff)
    }
    const position = positionOf(text, edges[6]!, edges[7]!)
    sites.chromosome[i] = number
    // An unplaced variant's id is hashed twice, since a million ids would collide in 32 bits.
    sites.contig[i] = position > 0 ? contig : hashOf(text, edges[2]! + 1, edges[3]!, 0xff)
    sites.position[i] =
      position > 0
        ? position
        : hashOf(text, edges[2]!, edges[3]!, 0x7f) + hashOf(text, edges[2]!, edges[3]! - 1, 0xff)
    // A variant with neither a position nor an id is like no other.
    if (position <= 0 && edges[3]! - edges[2]! === 1 && text[edges[2]!] === 46) sites.position[i] = i
    sites.allele[i] = alleleOf(text, edges[8]!, edges[9]!)
    sites.other[i] = alleleOf(text, edges[10]!, edges[11]!)
  }
  return { ...sites, chromosomes: [...numbers.keys()] }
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

/** Marks each variant that has the place and the two alleles of an earlier one. */
export const repeatedSites = (sites: Sites): Uint8Array => {
  const { next } = indexSites(sites)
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
