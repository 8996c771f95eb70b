import { defineJob } from "@cupel/plugin"
import { openSweeps, type SweepSetup } from "./sweep.ts"

export const sweepJob = defineJob({
  name: "checks/sweep",
  open: (setup: SweepSetup, { registry }) => ({ sweep: openSweeps(setup, registry) }),
})
