import type { JobOptions, Registry } from "@cupel/plugin"
import type { Cohort } from "@cupel/schema"

type Sized = Pick<Cohort, "size" | "scores" | "covariates">

/** Below this many subjects, sending a pass over them to other threads costs more than it saves. */
const SMALL_COHORT = 300

/** About the most bytes that a thread needs for a cohort: its columns, the design, and the kernels' copies. */
export const footprint = ({ size, scores, covariates }: Sized): number =>
  size * (300 + 50 * scores.length + 28 * covariates.length)

/** How to share out work that makes a few passes over a cohort. */
export const sharing = (cohort: Sized, registry: Registry): JobOptions => ({
  registry,
  inline: cohort.size < SMALL_COHORT,
  bytes: footprint(cohort),
})
