import type { ManbArc } from "@cupel/schema"
import { type Block, figure, folded, table, WHOLE } from "../parts/blocks.ts"
import type { Layer } from "../parts/chart.ts"

const STRONGEST = 20

/** Lays the chromosomes end to end, with a gap between them. The arcs come in genome order. */
const alongGenome = (arcs: ReadonlyArray<ManbArc>) => {
  const groups = [...new Set(arcs.map((arc) => arc.chromosome))].map((name) => {
    const members = arcs.filter((arc) => arc.chromosome === name)
    const positions = members.map((arc) => arc.position)
    const first = Math.min(...positions)
    return { name, members, first, length: Math.max(...positions) - first + 1 }
  })
  const gap = 0.006 * groups.reduce((total, { length }) => total + length, 0)
  let end = gap
  const chromosomes = groups.map(({ name, members, first, length }) => {
    const start = end
    end += length + gap
    return {
      name,
      members,
      middle: start + length / 2,
      x: members.map((arc) => start + arc.position - first),
    }
  })
  return { chromosomes, end }
}

const manhattan = (
  arcs: ReadonlyArray<ManbArc>,
  name: string,
  caption: string,
  label: string,
  y: (arc: ManbArc) => number,
) => {
  const { chromosomes, end } = alongGenome(arcs)
  const ticks = chromosomes.flatMap(({ name, middle }) =>
    name === undefined ? [] : [[middle, name] as const],
  )
  const layers = chromosomes.map(
    ({ members, x }, i): Layer => ({
      mark: "specks",
      series: i % 2,
      x,
      y: members.map(y),
      names: members.map((arc) => arc.feature),
    }),
  )
  const x = { label: ticks.length > 0 ? "Chromosome" : "Columns, in order", domain: [0, end], ticks } as const
  return figure(name, caption, {
    kind: "panels",
    series: ["#0072b2", "#8c959f"].map((colour) => ({ label: "Feature", colour })),
    panels: [{ title: "", x, y: { label }, layers }],
    across: 1,
    aspect: 0.3,
  })
}

export const featureBlocks = (arcs: ReadonlyArray<ManbArc>, features: number): Array<Block> => {
  const thinned = arcs.length < features ? " The strongest are shown, with an even sample of the rest." : ""
  const caption = `The probability that each feature, taken alone, depends on the class, given every subject.${thinned}`
  const odds = "The log odds of each arc, which tell features apart where the probability rounds to 0 or 1."
  return [
    ...manhattan(arcs, "arc-probabilities", caption, "Probability of an arc", (arc) => arc.probability),
    ...folded(
      "The same, as log odds",
      manhattan(arcs, "arc-odds", odds, "log₁₀ odds of an arc", (arc) => arc.log10Odds),
    ),
    ...table(
      "strongest-features",
      "The features with the strongest evidence.",
      arcs.toSorted((a, b) => b.log10Odds - a.log10Odds).slice(0, STRONGEST),
      [
        ["Feature", (arc) => arc.feature],
        ["Chromosome", (arc) => arc.chromosome],
        ["Position", (arc) => (arc.chromosome === undefined ? undefined : arc.position), WHOLE],
        ["Probability of an arc", (arc) => arc.probability],
        ["log₁₀ odds", (arc) => arc.log10Odds, { digits: 1 }],
      ],
    ),
  ]
}
