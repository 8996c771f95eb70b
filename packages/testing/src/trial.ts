import { isDeepStrictEqual } from "node:util"
import type { Chosen, Points, Registry } from "@cupel/plugin"
import type { Choice } from "@cupel/schema"

/** One extension under test, with one example of its use. */
export interface Trial<Point extends keyof Points, E> extends Chosen<Point> {
  readonly choice: Choice
  readonly example: E
  readonly registry: Registry
  readonly seed: number
}

/** Checks by what they claim. Each throws when its claim is false. */
export type Claims = Readonly<Record<string, () => unknown>>

export const claim = (holds: boolean, otherwise: string): void => {
  if (!holds) throw new Error(otherwise)
}

export const brief = (value: number): string => String(Number(value.toPrecision(4)))

export const claimClose = (found: number, wanted: number, tolerance: number, what: string): void =>
  claim(Math.abs(found - wanted) <= tolerance, `${what} is ${brief(found)}, and should be ${brief(wanted)}.`)

export const claimSame = (first: unknown, second: unknown, otherwise: string): void =>
  claim(isDeepStrictEqual(first, second), otherwise)

export const claimRepeatable = async (what: string, run: () => unknown): Promise<void> =>
  claimSame(
    structuredClone(await run()),
    structuredClone(await run()),
    `Two runs of ${what} differ. Take random numbers from the seed or generator that is given, and keep nothing between calls.`,
  )

/** The slope of `f` along coordinate `i`, by a central difference. */
export const slopeAt = (f: (point: Float64Array) => number, point: Float64Array, i: number): number => {
  const step = 1e-6
  return (f(point.with(i, point[i]! + step)) - f(point.with(i, point[i]! - step))) / (2 * step)
}
