/** Where a worker finds a job: the one named `AREA/NAME` is an export of its area's module. */
export const jobModules: Readonly<Record<string, () => Promise<object>>> = {
  assess: () => import("../assess/jobs.ts"),
  fit: () => import("../fit/jobs.ts"),
  manb: () => import("../manb/jobs.ts"),
}
