import type { Rate, Rates } from "./study.ts"

/** Whether this is one rate, and not a rate for each protocol. It goes by shape, so a half-filled one passes too. */
export const isOneRate = (rates: Rates | undefined): rates is Rate | undefined =>
  typeof rates !== "object" ||
  Object.values(rates).some(Array.isArray) ||
  ("correct" in rates && "of" in rates)
