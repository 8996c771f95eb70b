import type { Target } from "@cupel/plugin"

/** A posterior, and functions of a position whose means under it are known in closed form. */
export interface KnownTarget {
  readonly name: string
  readonly target: Target
  readonly means: ReadonlyArray<readonly [what: string, of: (position: Float64Array) => number, mean: number]>
}

type Shape = Pick<Target, "parameters" | "simplex" | "size">

/** The approximation is wrong on purpose, by a tilt: a sampler that trusts it without correction is found out. */
const targetOf = (
  shape: Shape,
  exact: (position: Float64Array, gradient: Float64Array) => number,
  tilt: number,
): Target => ({
  ...shape,
  cost: 1000,
  logLikelihood: (position) => exact(position, new Float64Array(shape.size)),
  approximate: (position, gradient) => {
    const value = exact(position, gradient.fill(0))
    gradient[0]! += tilt
    return value + tilt * position[0]!
  },
})

/** Adds a binomial term in coordinate 0. With the prior Beta(2, 3), its posterior is Beta(14, 11). */
const binomial = (position: Float64Array, gradient: Float64Array): number => {
  gradient[0] = 12 / position[0]! - 8 / (1 - position[0]!)
  return 12 * Math.log(position[0]!) + 8 * Math.log1p(-position[0]!)
}
const rate = { name: "rate", prior: { beta: [2, 3] } } as const
const rateMeans = [
  ["rate", (x: Float64Array) => x[0]!, 14 / 25],
  ["rate²", (x: Float64Array) => x[0]! * x[0]!, (14 * 15) / (25 * 26)],
] as const

const scalars: KnownTarget = {
  name: "each kind of prior",
  target: targetOf(
    {
      size: 4,
      parameters: [
        rate,
        { name: "shift", prior: { normal: [0, 1] } },
        { name: "scale", prior: { logNormal: [1, 0.5] } },
        { name: "heavy", prior: { studentT: [10, 2, 1] } },
      ],
    },
    // Three observations with mean 2 make the shift N(1.5, 0.25).
    (x, gradient) => {
      gradient[1] = -3 * (x[1]! - 2)
      return binomial(x, gradient) - 1.5 * (x[1]! - 2) * (x[1]! - 2)
    },
    4,
  ),
  means: [
    ...rateMeans,
    ["shift", (x) => x[1]!, 1.5],
    ["(shift − 1.5)²", (x) => (x[1]! - 1.5) * (x[1]! - 1.5), 0.25],
    ["log scale", (x) => Math.log(x[2]!), 1],
    ["(heavy − 2)²", (x) => (x[3]! - 2) * (x[3]! - 2), 10 / 8],
  ],
}

const flat = { beta: [1, 1] } as const

/** Two uniforms in order have means 1/3 and 2/3. The simplex is Dirichlet(1 + counts). */
const constrained = (counts: ReadonlyArray<number>): KnownTarget => ({
  name: counts.length > 0 ? "a simplex" : "constraints",
  target: targetOf(
    {
      size: 4 + counts.length,
      simplex: counts.length > 0 ? { columns: counts.length, selectable: false } : undefined,
      parameters: [
        rate,
        { name: "low", prior: flat },
        { name: "high", prior: flat, above: [{ name: "low" }] },
        { name: "narrow", prior: flat, within: [0.2, 0.4] },
      ],
    },
    (x, gradient) =>
      counts.reduce(
        (total, count, m) => {
          gradient[4 + m] = count / x[4 + m]!
          return total + count * Math.log(x[4 + m]!)
        },
        binomial(x, gradient),
      ),
    4,
  ),
  means: [
    ...rateMeans,
    ["low", (x) => x[1]!, 1 / 3],
    ["high", (x) => x[2]!, 2 / 3],
    ["narrow", (x) => x[3]!, 0.3],
    ...counts.map(
      (count, m) =>
        [
          `weight ${m}`,
          (x: Float64Array) => x[4 + m]!,
          (1 + count) / counts.reduce((a, b) => a + b + 1, 0),
        ] as const,
    ),
  ],
})

/** Two columns have 8 non-empty choices. The first is in as x in 3: alone in one, and with mean weight ½ in two. */
const selectable: KnownTarget = {
  name: "a selectable simplex",
  target: targetOf({ size: 5, parameters: [rate], simplex: { columns: 2, selectable: true } }, binomial, 4),
  means: [
    ...rateMeans,
    ["the first term's inclusion", (x) => Number(x[1]! > 0), 3 / 8],
    ["its weight", (x) => x[1]!, 2 / 8],
  ],
}

export const knownTargets: ReadonlyArray<KnownTarget> = [
  scalars,
  constrained([]),
  constrained([20, 8, 4]),
  selectable,
]
