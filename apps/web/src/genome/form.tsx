import { CheckedField, FilePicker, NumberInput, Select } from "../shared/controls.tsx"
import { useProblems } from "../shared/problems.tsx"
import { type GenomeJob, LABELS, partsOf } from "./job.ts"

const fileSize = (bytes: number): string =>
  bytes < 1e6
    ? `${Math.ceil(bytes / 1e3)} kB`
    : bytes < 1e9
      ? `${Math.round(bytes / 1e6)} MB`
      : `${(bytes / 1e9).toFixed(1)} GB`

interface FormProps {
  job: GenomeJob
  onChange(job: GenomeJob): void
}

const CODINGS = [
  ["", "As the values show"],
  ["plink", "plink: 1 control, 2 case"],
  ["01", "01: 0 control, 1 case"],
  ["labels", "labels: as written"],
] as const

const Settings = ({ job, onChange }: FormProps) => {
  const set = (change: Partial<GenomeJob>) => onChange({ ...job, ...change })
  const name = (key: "target" | "id" | "cluster", placeholder: string) => (
    <CheckedField place={key} label={LABELS[key]}>
      {(flags) => (
        <input
          {...flags}
          placeholder={placeholder}
          value={job[key]}
          onChange={({ target }) => set({ [key]: target.value })}
        />
      )}
    </CheckedField>
  )
  const number = (key: "folds" | "seed") => (
    <CheckedField place={key} label={LABELS[key]}>
      {(flags) => <NumberInput {...flags} value={job[key]} onChange={(value) => set({ [key]: value })} />}
    </CheckedField>
  )
  return (
    <>
      <h2>Settings</h2>
      <div className="fields">
        {name("target", "The only one")}
        {name("id", "IID or id")}
        {name("cluster", "None; FID is the fileset’s")}
        <CheckedField place="coding" label={LABELS.coding}>
          {(flags) => (
            <Select
              {...flags}
              value={job.coding ?? ""}
              options={CODINGS}
              onChange={(coding) => set({ coding: coding as GenomeJob["coding"] })}
            />
          )}
        </CheckedField>
        {number("folds")}
        {number("seed")}
      </div>
      <label className="check spaced">
        <input
          type="checkbox"
          checked={job.classic}
          onChange={({ target }) => set({ classic: target.checked })}
        />
        Classic MANB: as published, and overconfident where variants are linked
      </label>
    </>
  )
}

export const GenomeForm = ({ job, onChange, onFiles }: FormProps & { onFiles(files: Array<File>): void }) => {
  const { data, pheno } = partsOf(job)
  const part = (name: string) => (data.includes(name) ? "features, " : name === pheno ? "phenotypes, " : "")
  return (
    <div className="welcome">
      <h1>Build a calibrated predictor from genome-wide data</h1>
      <p className="lede">
        Model-averaged naive Bayes (MANB) weighs every variant by the evidence that it matters. Files are read
        from your disk a piece at a time, and sent nowhere.
      </p>
      <div className="target">
        <b>Drop a PLINK fileset here</b>
        <p className="hint">
          A .bed with its .bim and .fam, a .pgen with its .pvar and .psam, or a VCF. Add a table of phenotypes
          if they are kept apart.
        </p>
        <div className="actions">
          <FilePicker label="Choose genotype files" onFiles={onFiles} />
        </div>
      </div>
      <ul className="files">
        {job.files.map(({ name, size }) => (
          <li key={name}>
            <b>{name}</b>
            <span className="hint">
              {part(name)}
              {fileSize(size)}
            </span>
            <button
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => onChange({ ...job, files: job.files.filter((file) => file.name !== name) })}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
      {useProblems("files").messages}
      {job.files.length > 0 && <Settings job={job} onChange={onChange} />}
    </div>
  )
}
