import "@cupel/report/report.css"
import "./app.css"
import { useState } from "react"
import { createRoot } from "react-dom/client"
import { Evaluate } from "./evaluate/evaluate.tsx"
import { Genome } from "./genome/genome.tsx"

const JOBS = [
  ["Evaluate scores", Evaluate],
  ["Predict from genotypes", Genome],
] as const

/** Both jobs stay mounted, so that a look at one loses nothing in the other. */
const App = () => {
  const [chosen, choose] = useState(0)
  return (
    <>
      <header className="masthead">
        <span className="brand">
          <img src="./icon.svg" alt="" width="26" height="26" />
          cupel
        </span>
        <nav aria-label="Jobs">
          {JOBS.map(([name], i) => (
            <button
              key={name}
              type="button"
              className="tab"
              aria-current={i === chosen}
              onClick={() => choose(i)}
            >
              {name}
            </button>
          ))}
        </nav>
        <span className="privacy">Your data never leaves this browser</span>
      </header>
      <main>
        {JOBS.map(([name, Job], i) => (
          <div key={name} hidden={i !== chosen}>
            <Job />
          </div>
        ))}
      </main>
    </>
  )
}

// By default a browser opens a dropped file in place of the page.
for (const event of ["dragover", "drop"]) addEventListener(event, (drag) => drag.preventDefault())

createRoot(document.getElementById("app")!).render(<App />)
