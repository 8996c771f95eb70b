import { isStudyFile, type TableOptions, tableOptionsOf } from "@cupel/schema"
import { useState } from "react"
import type { Summary } from "../host/tasks.ts"
import type { Engine } from "../shared/engine.ts"
import { type ColumnSummary, type Draft, sameName } from "./draft.ts"
import { STUDY_FILE, unfinished } from "./placing.ts"

export interface Opened {
  readonly table: File
  /** Files that the study's score models read. */
  readonly others: ReadonlyArray<File>
  readonly rows: number
  readonly columns: ReadonlyArray<ColumnSummary>
  readonly draft: Draft
  /** Whether the draft is only a suggestion, with nothing of the user's in it. */
  readonly suggested: boolean
}

export interface Finished {
  readonly summary: Summary
  /** The study file as it was run, and what it read. */
  readonly study: File
  readonly inputs: ReadonlyArray<File>
  readonly outputs: ReadonlyArray<File>
}

/** What has been given, and has not yet made a table to show. */
interface Waiting {
  readonly files: ReadonlyArray<File>
  readonly study: Draft | undefined
}

const isStudy = ({ name }: File): boolean => isStudyFile(name)

/** The state of an evaluation, from the first file to the results. No failure discards any of it. */
export const useSession = (engine: Engine) => {
  const [waiting, setWaiting] = useState<Waiting>()
  const [opened, setOpened] = useState<Opened>()
  const [finished, setFinished] = useState<Finished>()
  const [editing, setEditing] = useState(true)

  const read = async ({ files, study }: Waiting, given?: TableOptions) => {
    setEditing(true)
    setWaiting({ files, study })
    const table = files.find(({ name }) => name === study?.data) ?? files[0]
    if (!table)
      return engine.setProblems([{ cause: `This study reads ${study?.data}.`, remedy: "Add that file too." }])
    const options = given ?? tableOptionsOf(study ?? (table.name === opened?.table.name ? opened.draft : {}))
    const found = await engine.call("Reading the table", (tasks) => tasks.inspect(table, options))
    if (!found) return
    // A corrected copy of the table keeps what was entered for the old one.
    const fits = opened?.draft.tests.some(({ result }) =>
      found.columns.some(({ name }) => sameName(result, name)),
    )
    const draft = { ...(study ?? (fits ? opened!.draft : found.draft)), ...options, data: table.name }
    setOpened({
      table,
      others: files.length > 1 ? files.filter((file) => file !== table) : (opened?.others ?? []),
      ...found,
      draft,
      suggested: !study && !fits,
    })
    setWaiting(undefined)
  }

  const open = async (given: ReadonlyArray<File>) => {
    const [studyFile, files] = [given.find(isStudy), given.filter((file) => !isStudy(file))]
    setEditing(true)
    if (!studyFile) return read({ files, study: waiting?.study })
    const study = await engine.call("Reading the study", (tasks) => tasks.readStudy(studyFile))
    // A study that names another table must not be run on the one that happens to be open.
    const held = opened && opened.table.name === study?.data ? [opened.table, ...opened.others] : []
    if (study) await read({ files: files.length > 0 ? files : held, study })
  }

  const openExample = async () => {
    const example = await engine.call("Simulating the example", (tasks) => tasks.example())
    if (example) await open(example)
  }

  /** The study as a file, once nothing in the form is unfinished. */
  const studyFile = async (): Promise<File | undefined> => {
    const problems = unfinished(opened!.draft)
    if (problems.length === 0)
      return engine.call("Checking the study", (tasks) => tasks.studyFile(opened!.draft, STUDY_FILE))
    engine.setProblems(problems)
    return undefined
  }

  const evaluate = async () => {
    const inputs = [opened!.table, ...opened!.others]
    const study = await studyFile()
    const result =
      study &&
      (await engine.call("Starting", (tasks, onProgress) => tasks.evaluate(study, inputs, onProgress)))
    if (!study || !result) return
    setFinished({ ...result, study, inputs })
    setEditing(false)
  }

  const addPlan = ([plan]: ReadonlyArray<File>) => {
    const others = [...opened!.others.filter(({ name }) => name !== plan!.name), plan!]
    setOpened({
      ...opened!,
      others,
      suggested: false,
      draft: { ...opened!.draft, verified: { plan: plan!.name } },
    })
  }

  // Another sheet or header row may have other columns, and then calls for another suggestion.
  const reread = (options: TableOptions) => {
    if (waiting) return read(waiting, options)
    const { table, others, draft, suggested } = opened!
    return read({ files: [table, ...others], study: suggested ? undefined : draft }, options)
  }

  return {
    waiting,
    opened,
    finished,
    editing,
    setEditing,
    open,
    openExample,
    addPlan,
    reread,
    studyFile,
    evaluate,
    edit: (draft: Draft) => setOpened({ ...opened!, draft, suggested: false }),
  }
}

export type Session = ReturnType<typeof useSession>
