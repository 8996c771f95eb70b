import { readFileSync } from "node:fs"
import { gzipSync } from "node:zlib"
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate"
import { describe, expect, it } from "vitest"
import { memorySource, readTable, TABLE_LIMITS, tableFromColumns } from "../src/index.ts"

const read = (content, options?) => readTable(memorySource("t.csv", content), options)
const fixture = (name) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url))
const column = (cells) => tableFromColumns("t", { x: cells })
const numbers = async (text, options?) => [...(await read(text, options)).numbers("x")]

describe("files from other programs", () => {
  // Written by pyarrow and openpyxl.
  it.each(["snappy.parquet", "zstd.parquet", "two-sheets.xlsx"])("%s", async (name) => {
    const table = await read(fixture(name), { sheet: "cohort" })
    expect(table.ids("id")).toEqual(["007", "NA", "=1+1"])
    expect([...table.numbers("score")]).toEqual([0.125, Number.NaN, 0.12])
    expect([...table.binary("result")]).toEqual([1, 0, -1])
    expect(table.categories("assay").levels).toEqual(["none", "unknown"])
    if (name.endsWith("xlsx")) expect([...table.rows]).toEqual([4, 6, 7])
    else expect(table.text("count")).toEqual(["1", "9007199254740993", ""])
  })

  it("refuses a workbook's error cell, and does not take it for an empty one", async () => {
    const parts = unzipSync(fixture("two-sheets.xlsx"))
    const sheet = "xl/worksheets/sheet2.xml"
    parts[sheet] = strToU8(strFromU8(parts[sheet]).replace("#N/A", "#DIV/0!"))
    const table = await read(zipSync(parts), { sheet: "cohort" })
    expect(() => table.numbers("score")).toThrow(/row 6, column "score".*#DIV\/0!/)
  })

  it.each([
    ["R's write.csv", '"","id","x"\n"1","a",0.5\n"2","b",NA\n'],
    ["R's write.table", '"id" "x"\n"1" "a" 0.5\n"2" "b" NA\n'],
    ["Excel's sep line", "sep=;\r\nid;x\r\na;0,5\r\nb;\r\n"],
    ["old Mac line ends", "id,x\ra,0.5\rb,.\r"],
    ["a title as wide as the table", "Exported,2024-01-05\nid,x\na,0.5\nb,\n"],
    ["aligned columns", "  id    x\n  a   0.5\n  b    NA\n"],
    ["spaces before quotes", 'id, note, x\na, "one, two", 0.5\nb, "say ""no""" ,\n'],
    ["a delimiter after every row", "id,x\na,0.5,\nb,,\n"],
  ])("%s", async (_, text) => {
    const table = await read(text, { expected: ["id", "x"] })
    expect([table.ids("id"), [...table.numbers("x")]]).toEqual([
      ["a", "b"],
      [0.5, Number.NaN],
    ])
  })

  it("leaves out comment lines, and still counts them", async () => {
    const table = await read('# a, "b\nlp__,x\n# Step size = 1\n1,2\n# Elapsed\n', { comment: "#" })
    expect([table.columns, [...table.rows]]).toEqual([["lp__", "x"], [4]])
  })

  it("finds the header below any number of comments", async () =>
    expect(await numbers(`${"# a comment\n".repeat(60000)}id;x\na;1\n`, { comment: "#" })).toEqual([1]))

  it("reads quoted line ends wherever a large file is cut into pieces", async () => {
    const notes = Array.from({ length: 30000 }, (_, i) => `é, "${i}"\nsecond line`)
    const text = `id,note\r\n${notes.map((note, i) => `${i},"${note.replaceAll('"', '""')}"\r\n`).join("")}`
    expect((await read(text)).text("note")).toEqual(notes)
  })
})

describe("an ambiguous file is refused with the key that settles it", () => {
  it("several sheets", async () => {
    await expect(read(fixture("two-sheets.xlsx"))).rejects.toThrow(/"Notes", "Cohort"\. Set sheet/)
    await expect(read(fixture("two-sheets.xlsx"), { sheet: "Cohrt" })).rejects.toThrow(
      'Did you mean "Cohort"',
    )
  })

  it("an unknown encoding", async () => {
    const latin = Buffer.from("id,x\nJosé,1\n", "latin1")
    await expect(read(latin)).rejects.toThrow("set encoding")
    await expect(read(Buffer.from("id,x\n", "utf16le"))).rejects.toThrow("set encoding")
    expect((await read(latin, { encoding: "windows-1252" })).ids("id")).toEqual(["José"])
  })

  it("a comma that may group thousands", async () => {
    await expect(numbers("id;x\na;1,234\n")).rejects.toThrow(
      'row 2, column "x": "1,234" could be 1234 or 1.234. Set decimal',
    )
    expect(await numbers("id;x\na;1,234\n", { decimal: "," })).toEqual([1.234])
    expect(await numbers("id;x\na;1,234\n", { decimal: "." })).toEqual([1234])
    expect(await numbers("y;x\n0,5;1,234\n")).toEqual([1.234])
    expect(await numbers("id;x\na;1.234\nb;1.234,5\n")).toEqual([1234, 1234.5])
    expect(await numbers("id,x\na,1.234\n")).toEqual([1.234])
  })

  it("results coded 1 and 2, or indeterminate", () => {
    const coded = column([1, 2, 1])
    expect(() => coded.binary("x")).toThrow("positive: 2 and negative: 1")
    expect(() => coded.binary("x", { positive: 2 })).toThrow('"1", in 2 rows, is neither')
    expect([...coded.binary("x", { positive: 2, negative: 1 })]).toEqual([0, 1, 0])
    expect([...coded.binary("x", { negative: 2 })]).toEqual([1, 0, 1])
    const unclear = column(["pos", "Indeterminate", "neg"])
    expect(() => unclear.binary("x")).toThrow(/row 2.*positive, negative or missing/)
    expect([...unclear.binary("x", { missing: "indeterminate" })]).toEqual([1, -1, 0])
  })

  it("a coding that turns the usual one round only halfway", () => {
    expect(() => column([0, 1]).binary("x", { positive: 0 })).toThrow('"1" is neither')
  })

  it("a row of totals", () => expect(() => column(["a", "Total"]).ids("x")).toThrow("looks like a total"))

  it("duplicate ids and headers", async () => {
    const table = await read("id,x,x\na,1,2\n,1,2\na,1,2\n")
    expect(() => table.ids("id")).toThrow(/row 3.*empty.*\n.*row 4.*also in row 2/)
    expect(() => table.numbers("x")).toThrow("2 columns have this name")
  })
})

describe("a damaged file loses no row in silence", () => {
  it("names every row that does not fit", async () => {
    await expect(read('id,x,y\na,1,2\nb,1\nc,1,2,3\nd,"1,2\n')).rejects.toThrow(
      /row 3.*2 cells.*\n.*row 4.*4 cells.*\n.*row 5.*never closed/,
    )
  })

  it("does not take decimal commas among commas for R's row names", () =>
    expect(read("id,x\n1,0,5\n2,0,7\n")).rejects.toThrow("3 cells"))

  it("lists the first few bad cells and counts the rest", () => {
    expect(() => column(["0x10", "Infinity", "1e999", "1 2", "<5", "-", "1..2"]).numbers("x")).toThrow(
      /^(.*row \d.*\n){5}.*2 more/,
    )
  })

  it.each([
    ["It is empty", "\n,,\n"],
    ["It is empty", ""],
    ["cut short", gzipSync("id,x\na,1\n").subarray(0, 20)],
    ["not an .xlsx", fixture("two-sheets.xlsx").subarray(0, 900)],
    ["Parquet file cannot be read", fixture("zstd.parquet").subarray(0, 300)],
    ["old .xls", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0)],
  ])("%s", (message, content) => expect(read(content)).rejects.toThrow(message))
})

describe("a long column", () => {
  it.each([1, 255, 256, 257, 3000])("is read alike when its spellings number %i", async (spellings) => {
    const values = Array.from({ length: 3000 }, (_, i) => Math.floor((i * spellings) / 3000) - 0.5)
    const table = await read(`id,x\n${values.map((value, i) => `${i},${value}`).join("\n")}`)
    const { levels, codes } = table.categories("x")
    expect([table.kind("x"), [...table.numbers("x")]]).toEqual(["number", values])
    expect(Array.from(codes, (code) => Number(levels[code]))).toEqual(values)
    expect([...table.select([2999, 0]).numbers("x")]).toEqual([values[2999], values[0]])
  })

  it("has its decimal mark settled by its last cell, if need be", async () =>
    expect((await numbers(`id;x\n${"a;1.234\n".repeat(2000)}b;1.234,5\n`))[0]).toBe(1234))
})

describe("limits", () => {
  it("refuses a huge file without reading it", async () => {
    const huge = { ...memorySource("t.csv", "id,x\n"), size: TABLE_LIMITS.bytes + 1 }
    await expect(readTable(huge)).rejects.toThrow("1,500,000,000 bytes")
  })

  it("refuses a workbook by the size that it would unpack to", async () => {
    const zip = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(1e6) }, { level: 0 }))
    zip.writeUInt32LE(5e8, zip.indexOf("PK\x01\x02") + 24)
    await expect(read(zip)).rejects.toThrow("400,000,000 bytes")
  })

  it("refuses too many columns, and a row without end", async () => {
    await expect(read("x,".repeat(TABLE_LIMITS.columns + 1))).rejects.toThrow("100,000 columns")
    await expect(read(gzipSync(Buffer.alloc(40e6, "x")))).rejects.toThrow("characters in one row")
  })
})

describe("labels keep their meaning", () => {
  it("in ids", () => {
    const ids = ["007", "7", "7.0", "NA", "null", "1e5", "a", "A"]
    expect(column(ids).ids("x")).toEqual(ids)
  })

  it("in categories", () => {
    const { levels, codes } = column([
      "no",
      "none",
      "unknown",
      "NA",
      "No ",
      "10",
      "2.0",
      "2",
      "02",
      "no",
    ]).categories("x")
    expect(levels).toEqual(["02", "2", "10", "no", "none", "unknown"])
    expect([...codes]).toEqual([3, 4, 5, -1, 3, 2, 1, 1, 0, 3])
  })

  it("in rules", () => {
    expect([...column(["0", "No", "yes", "", "FALSE"]).where("x", ["no"])]).toEqual([1, 1, 0, 0, 1])
    expect([...column(["F", "M", "N", "."]).where("x", ["f", null])]).toEqual([1, 0, 0, 1])
    expect([...column(["0", "1", "2"]).where("x", ["no", 2])]).toEqual([1, 0, 1])
  })

  it("in column names", async () => {
    const table = await read("__proto__,constructor, Risk  Score ,2024,a,A\n1,2,3,4,5,6\n")
    const names = ["__proto__", "constructor", "risk score", "2024", "a", "A"]
    expect(names.map((name) => table.numbers(name)[0])).toEqual([1, 2, 3, 4, 5, 6])
    expect(() => table.numbers("toString")).toThrow("no such column")
  })
})

it("selects subjects, who keep their rows", async () => {
  const table = (await read("x,y\n1,a\n\nbad,b\n3,c\n")).select([2, 0])
  expect([[...table.numbers("x")], [...table.rows]]).toEqual([
    [3, 1],
    [5, 2],
  ])
})
