import type { Problem } from "@cupel/schema"
import { createContext, use, useId, useState } from "react"

/** The problems that belong beside a place in the form. */
export const ProblemsAt = createContext<(place: string) => ReadonlyArray<Problem>>(() => [])

const MOST_SHOWN = 6

const origin = ({ file, row, column }: Problem): string =>
  [file, row && `row ${row}`, column && `column “${column}”`].filter(Boolean).join(", ")

export const ProblemList = ({ id, problems }: { id?: string; problems: ReadonlyArray<Problem> }) => {
  const lines = new Set(
    problems.map(
      (problem) => `${origin(problem) && `${origin(problem)}: `}${problem.cause} ${problem.remedy}`,
    ),
  )
  return (
    lines.size > 0 && (
      <div id={id} className="problems" role="alert" tabIndex={-1}>
        {[...lines].slice(0, MOST_SHOWN).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {lines.size > MOST_SHOWN && <p>There are {lines.size - MOST_SHOWN} more.</p>}
      </div>
    )
  )
}

/** The messages for a place, and the attributes that tie its fields to them. An edit there clears them. */
export const useProblems = (place: string) => {
  const id = useId()
  const found = use(ProblemsAt)(place)
  const [answered, setAnswered] = useState<Problem>()
  const problems = found[0] === answered ? [] : found
  const onInput = () => setAnswered(found[0])
  return {
    messages: <ProblemList id={id} problems={problems} />,
    flags: problems.length > 0 ? { "aria-invalid": true, "aria-describedby": id, onInput } : {},
  }
}
