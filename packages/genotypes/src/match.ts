import { indexSites, NO_ALLELE, type Sites } from "./sites.ts"

/** What became of a variant that was looked for. The first four are found. */
export const OUTCOMES = [
  "same",
  "swapped",
  "flipped",
  "flipped_and_swapped",
  "strand_unknown",
  "other_alleles",
  "absent",
  "repeated",
] as const
export type Outcome = (typeof OUTCOMES)[number]

const [SAME, SWAPPED, FLIPPED, , STRAND_UNKNOWN, OTHER_ALLELES, ABSENT, REPEATED] = [
  0, 1, 2, 3, 4, 5, 6, 7,
] as const

export interface Matches {
  /** For each wanted variant, its place in {@link OUTCOMES}. */
  readonly outcomes: Uint8Array
  /** For each wanted variant, its row among those on offer, or −1. */
  readonly rows: Int32Array
  /** 1 where the row counts the copies of the wanted variant's other allele. */
  readonly swapped: Uint8Array
}

export interface MatchOptions {
  /** Keep A/T and C/G variants even though others turn out to be flipped. */
  readonly sameStrand?: boolean | undefined
}

const isBase = (allele: number): boolean => allele > 0

/** SAME or SWAPPED if the pairs agree, where an allele that was never seen agrees with any; otherwise −1. */
const compare = (allele: number, other: number, offered: number, offeredOther: number): number => {
  const open = other === NO_ALLELE || offeredOther === NO_ALLELE
  if (allele === offered && allele !== NO_ALLELE && (other === offeredOther || open)) return SAME
  if (other === offeredOther && other !== NO_ALLELE && (allele === NO_ALLELE || offered === NO_ALLELE))
    return SAME
  if (
    allele === offeredOther &&
    allele !== NO_ALLELE &&
    (other === offered || other === NO_ALLELE || offered === NO_ALLELE)
  )
    return SWAPPED
  return other === offered && other !== NO_ALLELE && (allele === NO_ALLELE || offeredOther === NO_ALLELE)
    ? SWAPPED
    : -1
}

/** No real place has this many variants. The limit keeps a file whose positions are all alike from taking hours. */
const MOST_AT_A_PLACE = 1000

/**
 * Finds the wanted variants by position and alleles. A SNP that fits only on the other strand is taken as
 * flipped. An A/T or C/G SNP looks the same on both strands, so it is kept only if no other is flipped. No row
 * is used twice.
 */
export const matchVariants = (wanted: Sites, offered: Sites, { sameStrand }: MatchOptions = {}): Matches => {
  const index = indexSites(offered)
  const outcomes = new Uint8Array(wanted.size).fill(ABSENT)
  const rows = new Int32Array(wanted.size).fill(-1)
  const taken = new Uint8Array(offered.size)
  const search = (i: number, allele: number, other: number, strand: number): void => {
    // The best fit has both alleles known, and then the same order: an insertion is not the deletion that mirrors it.
    let best = Infinity
    for (
      let row = index.first(wanted, i), tried = 0;
      row >= 0 && tried < MOST_AT_A_PLACE;
      row = index.next[row]!, tried++
    ) {
      const complete = offered.allele[row] !== NO_ALLELE && offered.other[row] !== NO_ALLELE
      const fit = compare(allele, other, offered.allele[row]!, offered.other[row]!)
      if (outcomes[i] === ABSENT) outcomes[i] = OTHER_ALLELES
      if (fit < 0 || fit + (complete ? 0 : 2) >= best) continue
      best = fit + (complete ? 0 : 2)
      outcomes[i] = taken[row] ? REPEATED : fit + strand
      rows[i] = taken[row] ? -1 : row
    }
    if (rows[i]! >= 0) taken[rows[i]!] = 1
  }
  for (let i = 0; i < wanted.size; i++) search(i, wanted.allele[i]!, wanted.other[i]!, SAME)
  let flips = 0
  for (let i = 0; i < wanted.size; i++) {
    if (outcomes[i] !== OTHER_ALLELES || !isBase(wanted.allele[i]!) || !isBase(wanted.other[i]!)) continue
    search(i, 5 - wanted.allele[i]!, 5 - wanted.other[i]!, FLIPPED)
    if (rows[i]! >= 0) flips++
  }
  const mirrored = (sites: Sites, i: number) =>
    isBase(sites.allele[i]!) && isBase(sites.other[i]!) && sites.allele[i]! + sites.other[i]! === 5
  for (let i = 0; flips > 0 && !sameStrand && i < wanted.size; i++) {
    if (rows[i]! < 0 || !(mirrored(wanted, i) || mirrored(offered, rows[i]!))) continue
    outcomes[i] = STRAND_UNKNOWN
    rows[i] = -1
  }
  return { outcomes, rows, swapped: outcomes.map((outcome) => (outcome < STRAND_UNKNOWN ? outcome & 1 : 0)) }
}
