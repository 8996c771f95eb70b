import type { Parameter } from "@cupel/plugin"
import { inputError } from "@cupel/schema"
import type { Slot } from "./error-rates.ts"

/** `high` must exceed `low`, or 1 − `low`. */
export interface Inequality {
  readonly low: Slot
  readonly high: Slot
  readonly complement?: boolean
  /** Its place in the study, and how to say it. */
  readonly key: string
  readonly claim: string
}

const contradiction = (broken: ReadonlyArray<Inequality>) =>
  inputError({
    key: broken[0]!.key,
    cause: `No error rates can satisfy ${[...new Set(broken.map(({ claim }) => claim))].join(" and ")}.`,
    remedy: broken.some(({ complement }) => complement)
      ? "A test must do better than chance: check its rates, and which result is positive."
      : "Remove or correct one of the constraints, or the rate that it contradicts.",
  })

/** Follows rising constraints from `slot`, and throws if they lead back to one already passed. */
const refuseCircles = (
  rising: ReadonlyArray<Inequality>,
  slot: Slot,
  path: Array<Inequality>,
  safe: Set<Slot>,
): void => {
  const start = path.findIndex(({ low }) => low === slot)
  if (start >= 0) throw contradiction(path.slice(start))
  if (safe.has(slot)) return
  for (const step of rising) if (step.low === slot) refuseCircles(rising, step.high, [...path, step], safe)
  safe.add(slot)
}

/** Writes inequalities into the parameters as ranges and orders. Throws when they contradict each other. */
export const constrain = (
  parameters: ReadonlyArray<Parameter>,
  inequalities: ReadonlyArray<Inequality>,
): Array<Parameter> => {
  const rising = inequalities.filter(({ complement }) => !complement)
  const safe = new Set<Slot>()
  for (const { low } of rising) refuseCircles(rising, low, [], safe)

  const least = parameters.map(() => 0)
  const most = parameters.map(() => 1)
  const lowest = ({ index, known }: Slot) => (index < 0 ? known : least[index]!)
  const highest = ({ index, known }: Slot) => (index < 0 ? known : most[index]!)
  // Each round carries the known rates one step further along every chain of constraints.
  for (let round = 0; round <= parameters.length; round++) {
    for (const inequality of inequalities) {
      const { low, high, complement } = inequality
      const floor = complement ? 1 - highest(low) : lowest(low)
      const tie = !complement && low.index < 0 && high.index < 0 && floor === high.known
      if (floor >= highest(high) - 1e-12 && !tie) throw contradiction([inequality])
      if (high.index >= 0) least[high.index] = Math.max(lowest(high), floor)
      if (low.index < 0) continue
      if (complement) least[low.index] = Math.max(lowest(low), 1 - highest(high))
      else most[low.index] = Math.min(highest(low), highest(high))
    }
  }
  return parameters.map((parameter, i) => ({
    ...parameter,
    within: [least[i]!, most[i]!],
    above: inequalities
      .filter(({ low, high }) => high.index === i && low.index >= 0)
      .map(({ low, complement = false }) => ({ name: parameters[low.index]!.name, complement })),
  }))
}
