import { download } from "@cupel/report/page"
import { count, plural } from "@cupel/schema/words"
import { useState } from "react"
import { NumberInput } from "../shared/controls.tsx"
import type { Engine } from "../shared/engine.ts"
import { ProblemList } from "../shared/problems.tsx"
import type { Finished } from "./session.ts"

export const Plan = ({ finished: { summary, outputs }, engine }: { finished: Finished; engine: Engine }) => {
  const [budget, setBudget] = useState(Math.min(200, Math.ceil(summary.cohort.subjects / 10)))
  const [made, setMade] = useState("")
  const save = async () => {
    if (Number.isNaN(budget))
      return engine.setProblems([{ cause: "This is not filled in.", remedy: "Give a number of subjects." }])
    const plan = await engine.call("Choosing subjects", (tasks) =>
      tasks.plan(outputs, budget, summary.provenance.seed),
    )
    download(plan?.file)
    setMade(
      plan
        ? `The plan selects ${plural(plan.counts.selected, "subject")}, of whom about ${count(plan.counts.expectedCases)} should have the condition.`
        : "",
    )
  }
  return (
    <section>
      <h2>Check the answer by verifying a few subjects</h2>
      <p>
        The true status of a few well-chosen subjects corrects the answer even where the model is wrong. Fill
        in the plan’s “verified” column for those that it selects, then add it under the study’s options.
      </p>
      <div className="actions downloads">
        <span className="sentence">
          I can verify about{" "}
          <NumberInput aria-label="Subjects to verify" value={budget} onChange={setBudget} /> subjects.
        </span>
        <button type="button" onClick={save}>
          Verification plan
        </button>
      </div>
      <p role="status">{made}</p>
      <ProblemList problems={engine.problems} />
    </section>
  )
}
