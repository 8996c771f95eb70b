import { AFFECTED, type Cohort, type Subjects, UNVERIFIED } from "@cupel/schema"
import type { Values } from "@cupel/tables"

/** What a plan must know of a cohort besides the posterior. `modelled` ignores a subject's own verified status. */
export const designOfSubjects = (
  { weight, verified, subtypes }: Cohort,
  modelled: Float64Array,
): Pick<Subjects, "weight" | "verified"> => {
  const label = (code: number) =>
    code === UNVERIFIED ? "" : code === AFFECTED ? "1" : (subtypes[code - 1] ?? String(code))
  return {
    weight,
    verified: verified && {
      status: Array.from(verified.status, label),
      probability: verified.probability,
      modelled,
    },
  }
}

/** The same, as further columns of `subjects.csv`. */
export const designColumns = ({ weight, verified }: Subjects): Array<readonly [string, Values]> =>
  Object.entries({
    weight,
    verified: verified?.status,
    verified_probability: verified?.probability,
    modelled: verified?.modelled,
  }).flatMap(([name, values]) => (values ? [[name, values] as const] : []))
