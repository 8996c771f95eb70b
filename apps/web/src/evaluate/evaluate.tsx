import { download } from "@cupel/report/page"
import { tableOptionsOf } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { useMemo } from "react"
import { Activity, DropArea, FilePicker, Title } from "../shared/controls.tsx"
import { type Engine, useEngine } from "../shared/engine.ts"
import { ProblemList, ProblemsAt } from "../shared/problems.tsx"
import { Assay } from "./assay.tsx"
import { Columns } from "./columns.tsx"
import { Options } from "./options.tsx"
import { ELSEWHERE, placeProblems } from "./placing.ts"
import { Reading } from "./reading.tsx"
import { Results } from "./results.tsx"
import { type Opened, type Session, useSession } from "./session.ts"
import { Tests } from "./tests.tsx"

const Welcome = ({ session, engine }: { session: Session; engine: Engine }) => (
  <div className="welcome">
    <h1>Which risk score is really best, when the test you check it against makes mistakes?</h1>
    <p className="lede">
      Bring a table with a row for each subject: their risk scores, and their test results. It is analysed
      here, and sent nowhere.
    </p>
    <div className="target">
      <b>Drop a CSV or Excel file here</b>
      <p className="hint">If you have a study file for it, drop that too.</p>
      <div className="actions">
        <FilePicker label="Choose files" onFiles={session.open} />
        <button type="button" className="primary" onClick={session.openExample}>
          Open the example
        </button>
      </div>
    </div>
    <ProblemList problems={engine.problems} />
    {session.waiting?.files[0] && engine.problems.length > 0 && (
      <Reading failed options={tableOptionsOf(session.waiting.study ?? {})} onRead={session.reread} />
    )}
    <ol className="steps">
      <li>
        <b>1. Check the columns</b>cupel suggests which are scores, tests and covariates.
      </li>
      <li>
        <b>2. Say how good the test is</b>In plain words, such as “it found 27 of 45”.
      </li>
      <li>
        <b>3. See which score wins</b>With honest intervals, and a report to send to a journal.
      </li>
    </ol>
  </div>
)

const Setup = ({
  session,
  engine,
  opened: { table, rows, columns, draft },
}: {
  session: Session
  engine: Engine
  opened: Opened
}) => {
  // A problem's key counts places in the study as it was, so later edits must not move the message.
  const problemsAt = useMemo(
    () => placeProblems(session.waiting ? [] : engine.problems, draft, columns),
    [engine.problems, session.waiting],
  )
  const form = { draft, columns, onChange: session.edit }
  const saveStudy = async () => download(await session.studyFile())
  return (
    <ProblemsAt value={problemsAt}>
      <div className="heading">
        <div>
          <Title shown={session.editing && table}>Describe the study</Title>
          <p className="subtitle">
            {table.name} · {plural(rows, "row")} · {plural(columns.length, "column")}
          </p>
        </div>
        <FilePicker label="Choose other files" onFiles={session.open} />
      </div>
      <ProblemList problems={session.waiting ? engine.problems : problemsAt(ELSEWHERE)} />
      <Reading
        key={JSON.stringify([table.name, tableOptionsOf(draft)])}
        failed={!!session.waiting && engine.problems.length > 0}
        options={tableOptionsOf(draft)}
        onRead={session.reread}
      />
      <h2>1. What is each column?</h2>
      <Columns {...form} />
      <h2>2. What is known about each test?</h2>
      <p className="hint">
        The data alone can seldom tell how often a test is wrong, so the answer rests on this. A range is one
        that you are 95% sure of.
      </p>
      <Tests {...form} />
      <Assay {...form} />
      <h2>3. Options</h2>
      <Options {...form} onPlan={session.addPlan} />
      <div className="run actions">
        <button type="button" className="primary" onClick={session.evaluate}>
          Evaluate
        </button>
        <button type="button" onClick={saveStudy}>
          Save the study file
        </button>
        {session.finished && (
          <button type="button" onClick={() => session.setEditing(false)}>
            Last results
          </button>
        )}
      </div>
    </ProblemsAt>
  )
}

export const Evaluate = () => {
  const engine = useEngine()
  const session = useSession(engine)
  const { opened, finished, editing } = session
  return (
    <DropArea onFiles={session.open}>
      <div hidden={!editing}>
        {opened ? (
          <Setup session={session} engine={engine} opened={opened} />
        ) : (
          <Welcome session={session} engine={engine} />
        )}
      </div>
      {finished && !editing && (
        <Results finished={finished} engine={engine} onEdit={() => session.setEditing(true)} />
      )}
      <Activity engine={engine} />
    </DropArea>
  )
}
