import { download } from "@cupel/report/page"
import { crossValidationSections, crossValidationSentence } from "@cupel/report/views"
import type { ManbCrossValidation } from "@cupel/schema"
import { count, plural } from "@cupel/schema/words"
import { memo, useMemo, useState } from "react"
import { Blocks, Part } from "../shared/blocks.tsx"
import { Activity, DropArea, Title } from "../shared/controls.tsx"
import { type Engine, useEngine } from "../shared/engine.ts"
import { ProblemList, ProblemsAt } from "../shared/problems.tsx"
import { GenomeForm } from "./form.tsx"
import { type GenomeJob, inFormWords, jobProblems, NEW_JOB, placeOf, withFiles } from "./job.ts"

interface Finished {
  readonly job: GenomeJob
  readonly result: ManbCrossValidation
  readonly outputs: ReadonlyArray<File>
}

const Views = memo(({ result }: { result: ManbCrossValidation }) =>
  crossValidationSections({ ...result, notes: result.notes.map(inFormWords) }).map(({ title, blocks }) => (
    <Part key={title} title={title} of={blocks} />
  )),
)

const Results = ({ finished, engine, onEdit }: { finished: Finished; engine: Engine; onEdit(): void }) => {
  const { job, result, outputs } = finished
  const saveModel = async () =>
    download(
      await engine.call("Training on every subject", (tasks, onProgress) => tasks.train(job, onProgress)),
    )
  const saveAll = async () =>
    download(await engine.call("Packing the results", (tasks) => tasks.zip("cross-validation.zip", outputs)))
  return (
    <>
      <div className="heading">
        <div>
          <Title shown={finished}>Cross-validation of MANB</Title>
          <p className="subtitle">
            {result.classes.map(({ name, n }) => `${count(n)} ${name}`).join(", ")} ·{" "}
            {plural(result.features, "feature")} · {result.folds} folds
          </p>
        </div>
        <button type="button" onClick={onEdit}>
          Change files or settings
        </button>
      </div>
      <Blocks of={[{ kind: "answer", text: crossValidationSentence(result) }]} />
      <div className="actions downloads">
        <button type="button" className="primary" onClick={saveModel}>
          Model
        </button>
        <button type="button" onClick={() => download(outputs.find(({ name }) => name === "report.html"))}>
          Full report
        </button>
        <button type="button" onClick={saveAll}>
          All results
        </button>
      </div>
      <ProblemList problems={engine.problems} />
      <Views result={result} />
    </>
  )
}

export const Genome = () => {
  const engine = useEngine()
  const [job, setJob] = useState(NEW_JOB)
  const [finished, setFinished] = useState<Finished>()
  const [editing, setEditing] = useState(true)
  const placed = useMemo(
    () =>
      engine.problems.map((problem) => ({
        ...problem,
        place: placeOf(problem, job),
        remedy: inFormWords(problem.remedy),
      })),
    [engine.problems],
  )
  const problemsAt = (place: string) => placed.filter((problem) => problem.place === place)
  const add = (files: ReadonlyArray<File>) => {
    setJob(withFiles(job, files))
    engine.setProblems([])
    setEditing(true)
  }
  const crossValidate = async () => {
    const problems = jobProblems(job)
    if (problems.length > 0) return engine.setProblems(problems)
    const done = await engine.call("Starting", (tasks, onProgress) => tasks.crossValidate(job, onProgress))
    if (!done) return
    setFinished({ job, ...done })
    setEditing(false)
  }
  return (
    <DropArea onFiles={add}>
      {finished && !editing ? (
        <Results finished={finished} engine={engine} onEdit={() => setEditing(true)} />
      ) : (
        <ProblemsAt value={problemsAt}>
          <GenomeForm job={job} onChange={setJob} onFiles={add} />
          {job.files.length > 0 && (
            <div className="run actions">
              <button type="button" className="primary" onClick={crossValidate}>
                Cross-validate
              </button>
              {finished && (
                <button type="button" onClick={() => setEditing(false)}>
                  Last results
                </button>
              )}
            </div>
          )}
        </ProblemsAt>
      )}
      <Activity engine={engine} />
    </DropArea>
  )
}
