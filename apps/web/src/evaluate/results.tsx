import { download } from "@cupel/report/page"
import { errorRateBlocks, findingBlocks, headline, strataBlocks } from "@cupel/report/views"
import { count, plural } from "@cupel/schema/words"
import { memo } from "react"
import type { Summary } from "../host/tasks.ts"
import { Blocks, Part } from "../shared/blocks.tsx"
import { Title } from "../shared/controls.tsx"
import type { Engine } from "../shared/engine.ts"
import { ByStratum, WhatIf } from "./explore.tsx"
import { Plan } from "./plan.tsx"
import type { Finished } from "./session.ts"

/** Apart from the rest, so that a download's progress does not rebuild the figures. */
const Views = memo(({ summary }: { summary: Summary }) => (
  <>
    <Part title="Findings" of={summary.findings.length > 0 ? findingBlocks(summary) : []} />
    <ByStratum results={summary} />
    {summary.assessment.rankings.length === 0 && (
      <Part title="Strata" of={strataBlocks(summary.assessment)} />
    )}
    <WhatIf results={summary} />
    <Part title="Error rates" of={errorRateBlocks(summary.fit)} />
  </>
))

export const Results = ({
  finished,
  engine,
  onEdit,
}: {
  finished: Finished
  engine: Engine
  onEdit(): void
}) => {
  const { summary, study, outputs } = finished
  const excluded = summary.cohort.flow[0]!.remaining - summary.cohort.subjects
  const saveAll = async () =>
    download(await engine.call("Packing the results", (tasks) => tasks.zip("results.zip", outputs)))
  return (
    <>
      <div className="heading">
        <div>
          <Title shown={finished}>{summary.provenance.study.title ?? "Results"}</Title>
          <p className="subtitle">
            {summary.provenance.study.data} · {plural(summary.cohort.subjects, "subject")}
            {excluded > 0 && ` (${count(excluded)} set aside)`} ·{" "}
            {plural(summary.cohort.scores.length, "score")}
          </p>
        </div>
        <button type="button" onClick={onEdit}>
          Edit the study
        </button>
      </div>
      <Blocks of={headline(summary)} />
      <div className="actions downloads">
        <button
          type="button"
          className="primary"
          onClick={() => download(outputs.find(({ name }) => name === "report.html"))}
        >
          Full report
        </button>
        <button type="button" onClick={saveAll}>
          All results
        </button>
        <button type="button" onClick={() => download(study)}>
          Study file
        </button>
        <button type="button" onClick={() => download(finished.inputs[0])}>
          Table
        </button>
      </div>
      <Views summary={summary} />
      <Plan finished={finished} engine={engine} />
    </>
  )
}
