import { gzipSync } from "node:zlib"
import fc from "fast-check"
import { parquetWriteBuffer } from "hyparquet-writer"
import { expect, it } from "vitest"
import writeWorkbook from "write-excel-file/node"
import { memorySource, readTable, writeCsv } from "../src/index.ts"

const NAMES = ["id", "score", "result", "assay"]
const ASSAYS = ["no", "none", "unknown"]
const text = fc
  .string({ unit: fc.constantFrom(..."07ab é,;\"'=+-@|\t\n"), maxLength: 6 })
  .map((id) => id.trim())
const ids = fc.oneof(
  fc.constantFrom("007", "7", "NA", "1e3", "TRUE"),
  text.filter((id) => /^[^']/.test(id)),
)

const subjects = fc.uniqueArray(
  fc.record({
    id: ids,
    perMille: fc.option(fc.integer({ min: 0, max: 999 })),
    result: fc.option(fc.boolean()),
    assay: fc.constantFrom(...ASSAYS),
  }),
  { minLength: 1, maxLength: 12, selector: ({ id }) => id },
)

const styles = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  comma: fc.boolean(),
  percent: fc.boolean(),
  results: fc.constantFrom(
    ["0", "1"],
    ["0.0", "1.0"],
    ["FALSE", "TRUE"],
    ["no", "Yes"],
    ["Negative", "positive"],
    ["NEG", "pos"],
  ),
  missing: fc.constantFrom("", "NA", ".", "#N/A"),
  title: fc.constantFrom([], [["Cohort export"]], [["Study 12, site A"], ["Exported", "2024-01-05"], []]),
  padded: fc.boolean(),
  spaces: fc.boolean(),
  upper: fc.boolean(),
  rowNames: fc.boolean(),
  gaps: fc.boolean(),
  quoteAll: fc.boolean(),
  newline: fc.constantFrom("\n", "\r\n"),
  encoding: fc.constantFrom("utf8", "bom", "utf16le", "utf16be"),
  gzip: fc.boolean(),
  expected: fc.constantFrom(undefined, NAMES),
})

const cellsOf = (rows, style) => {
  const number = (perMille) =>
    (style.percent ? `${perMille / 10}%` : `${perMille / 1000}`).replace(".", style.comma ? "," : ".")
  const table = [
    NAMES.map((name) => (style.upper ? name.toUpperCase() : name)),
    ...rows.map(({ id, perMille, result, assay }, i) => [
      id,
      perMille === null ? style.missing : number(perMille),
      result === null ? style.missing : style.results[Number(result)],
      style.upper && i % 2 ? assay.toUpperCase() : assay,
    ]),
  ]
    .map((row) => (style.gaps ? [...row.slice(0, 2), "", ...row.slice(2), ""] : row))
    .map((row, i) => (style.rowNames ? [i ? String(i) : "", ...row] : row))
  const pad = (row) => (style.padded ? table[0].map((_, j) => row[j] ?? "") : row)
  return [...style.title.map(pad), ...table.flatMap((row) => (style.gaps ? [row, pad([])] : [row]))]
}

const asText = (rows, style) => {
  const cell = (value) => {
    const quoted = style.quoteAll || /["\n]/.test(value) || value.includes(style.delimiter)
    const written = quoted ? `"${value.replaceAll('"', '""')}"` : value
    return style.spaces ? ` ${written} ` : written
  }
  const whole = cellsOf(rows, style)
    .map((row) => row.map(cell).join(style.delimiter))
    .join(style.newline)
  const bytes = Buffer.from(
    style.encoding === "utf8" ? whole : `\uFEFF${whole}`,
    style.encoding.startsWith("utf16") ? "utf16le" : "utf8",
  )
  if (style.encoding === "utf16be") bytes.swap16()
  return style.gzip ? gzipSync(bytes) : bytes
}

const asWorkbook = (rows, style) =>
  writeWorkbook(cellsOf(rows, style).map((row) => row.map((cell) => cell || null))).toBuffer()

const asParquet = (rows) =>
  new Uint8Array(
    parquetWriteBuffer({
      rowGroupSize: 5,
      columnData: [
        { name: "id", type: "STRING", data: rows.map(({ id }) => id) },
        {
          name: "score",
          type: "DOUBLE",
          data: rows.map(({ perMille }) => (perMille === null ? null : perMille / 1000)),
        },
        { name: "result", type: "BOOLEAN", data: rows.map(({ result }) => result) },
        { name: "assay", type: "STRING", data: rows.map(({ assay }) => assay) },
      ],
    }),
  )

it.each([
  ["text", asText, 1500],
  ["a workbook", asWorkbook, 60],
  ["Parquet", asParquet, 60],
])("every way of writing a table as %s gives that table", (_, write, numRuns) =>
  fc.assert(
    fc.asyncProperty(subjects, styles, async (rows, style) => {
      const table = await readTable(memorySource("t", await write(rows, style)), { expected: style.expected })
      const { levels, codes } = table.categories("assay")
      expect(table.ids("id")).toEqual(rows.map(({ id }) => id))
      expect([...table.numbers("score")]).toEqual(rows.map(({ perMille }) => (perMille ?? Number.NaN) / 1000))
      expect([...table.binary("result")]).toEqual(rows.map(({ result }) => Number(result ?? -1)))
      expect([...codes].map((code) => levels[code].toLowerCase())).toEqual(rows.map(({ assay }) => assay))
    }),
    { seed: 1, numRuns },
  ),
)

it("what is written is read back exactly, and no cell starts a formula", () =>
  fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.tuple(text.filter(Boolean), fc.double({ noDefaultInfinity: true })), {
        minLength: 1,
        selector: ([id]) => id,
      }),
      async (rows) => {
        const [ids, values] = [rows.map(([id]) => id), Float64Array.from(rows, ([, value]) => value + 0)]
        const csv = [...writeCsv({ "=id": ids, value: values })].join("")
        const table = await readTable(memorySource("t", csv))
        expect([table.ids("=id"), table.numbers("value")]).toEqual([ids, values])
        for (const [cell] of csv.matchAll(/"(?:[^"]|"")*"|[^,\n]+/g))
          if (!Number.isFinite(Number(cell))) expect(cell).not.toMatch(/^"?[=+\-@\t]/)
      },
    ),
    { seed: 1, numRuns: 500 },
  ))

it("writes and reads every double exactly", async () => {
  const doubles = fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 1, numRuns: 20000 })
  const short = fc.sample(fc.tuple(fc.maxSafeNat(), fc.nat(15), fc.nat(16)), { seed: 1, numRuns: 20000 })
  const x = Float64Array.from(doubles, (value) => value + 0)
  const y = Float64Array.from(short, ([digits, cut, places]) =>
    Number(`${String(digits).slice(0, cut + 1)}e-${places}`),
  )
  const twos = Array.from({ length: 2098 }, (_, i) => 2 ** (i - 1074))
  for (const values of [x, y, twos])
    expect([...writeCsv({ values }, { header: false })].join("")).toBe(`${values.join("\n")}\n`)
  const table = await readTable(memorySource("t", [...writeCsv({ x, y })].join("")))
  expect([table.numbers("x"), table.numbers("y")]).toEqual([x, y])
})

it("writes numbers in full, gaps as empty cells, and rows without a header", () => {
  const csv = (columns, options?) => [...writeCsv(columns, options)].join("")
  expect(csv({ a: Int32Array.of(1, 2), b: [0.1 + 0.2, 1e-300] })).toBe(
    "a,b\n1,0.30000000000000004\n2,1e-300\n",
  )
  expect(csv({ a: [Number.NaN, -1 / 0], b: [true, null] }, { header: false })).toBe(",1\n-Inf,\n")
  expect(csv({ a: new Float64Array(40000) }).length).toBe(80002)
})
