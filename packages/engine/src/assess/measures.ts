import type { Measure } from "@cupel/plugin"

export const builtInMeasures: ReadonlyArray<Measure> = []
