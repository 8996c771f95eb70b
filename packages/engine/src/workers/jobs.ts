/** Where a worker finds a job: the one named `AREA/NAME` is an export of its area's module. */
export const jobModules: Readonly<Record<string, () => Promise<object>>> = {
  assess: () => import("../assess/jobs.ts"),
  fit: () => import("../fit/jobs.ts"),
  checks: () => import("../checks/jobs.ts"),
  simulate: () => import("../simulate/jobs.ts"),
  predict: () => import("../predict/jobs.ts"),
  compare: () => import("../compare/jobs.ts"),
  manb: () => import("../manb/jobs.ts"),
}
