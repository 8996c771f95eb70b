import { inputError, type Problem } from "@cupel/schema"
import type { Column } from "./column.ts"

const SHOWN = 5

/** Problems of one kind. The first few are listed and the rest are counted. */
export class Faults {
  private readonly shown: Array<Problem> = []
  private count = 0
  private readonly place: Pick<Problem, "file" | "column">

  constructor(place: Pick<Problem, "file" | "column">) {
    this.place = place
  }

  add(row: number, cause: string, remedy: string): void {
    if (this.count++ < SHOWN) this.shown.push({ ...this.place, row, cause, remedy })
  }

  get problems(): ReadonlyArray<Problem> {
    const more = this.count - SHOWN
    if (more <= 0) return this.shown
    const cause = `There ${more === 1 ? "is 1 more problem" : `are ${more} more problems`} like these.`
    return [...this.shown, { ...this.place, cause, remedy: "Correct them in the same way." }]
  }

  throwIfAny(): void {
    if (this.count > 0) throw inputError(...this.problems)
  }
}

export const faultsOf = ({ file, name }: Column): Faults => new Faults({ file, column: name })
