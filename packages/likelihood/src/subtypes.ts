import { portable } from "@cupel/numerics"
import type { Parameter } from "@cupel/plugin"
import type { Column } from "@cupel/schema"

// A Student-t with 10 degrees of freedom has standard deviation scale / √0.8.
const diffuse = (sd: number): Parameter["prior"] => ({ studentT: [10, 0, sd * Math.sqrt(0.8)] })

/** The coefficients of a multinomial logistic regression whose baseline is the last subtype. */
export const subtypeParameters = (
  subtypes: ReadonlyArray<string>,
  covariates: ReadonlyArray<Column>,
): Array<Parameter> =>
  subtypes
    .slice(0, -1)
    .flatMap((subtype) => [
      { name: `subtype[${subtype},intercept]`, prior: diffuse(100) },
      ...covariates.map(({ name }) => ({ name: `subtype[${subtype},${name}]`, prior: diffuse(5) })),
    ])

/** Sets `shares` to each subtype's share of the affected, for one row of covariates. */
export const subtypeShares = (coefficients: Float64Array, row: Float64Array, shares: Float64Array): void => {
  const last = shares.length - 1
  let largest = 0
  shares[last] = 0
  for (let k = 0, at = 0; k < last; k++) {
    let odds = coefficients[at++]!
    for (let m = 0; m < row.length; m++) odds += coefficients[at++]! * row[m]!
    shares[k] = odds
    largest = Math.max(largest, odds)
  }
  let total = 0
  for (let k = 0; k <= last; k++) {
    shares[k] = portable.exp(shares[k]! - largest)
    total += shares[k]!
  }
  for (let k = 0; k <= last; k++) shares[k]! /= total
}

/** Adds the gradient of Σ `adjoint[k]` × `shares[k]` by the coefficients to `out`. */
export const subtypeGradient = (
  row: Float64Array,
  shares: Float64Array,
  adjoint: Float64Array,
  out: Float64Array,
): void => {
  let average = 0
  for (let k = 0; k < shares.length; k++) average += shares[k]! * adjoint[k]!
  for (let k = 0, at = 0; k < shares.length - 1; k++) {
    const slope = shares[k]! * (adjoint[k]! - average)
    out[at++]! += slope
    for (let m = 0; m < row.length; m++) out[at++]! += slope * row[m]!
  }
}
