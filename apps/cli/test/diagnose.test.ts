import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()

const draws = (chain) => Array.from({ length: 50 }, (_, i) => Math.sin(chain + i * i).toFixed(5))
const tidy = [1, 2].flatMap((chain) => draws(chain).map((x, i) => `${chain},${i + 1},${x},1`))
const table = (name, rows) => write(name, [".chain,.iteration,theta,fixed", ...rows].join("\n"))
const diagnosed = (...files) => JSON.parse(cupel("diagnose", ...files, "--json").stdout)

it("writes a row for each parameter, with a reason for each empty cell", () => {
  const { status, stdout } = cupel("diagnose", table("tidy.csv", tidy), "--out", path("out.csv"))
  expect(status).toBe(0)
  expect(stdout).toContain("2 parameters, 2 chains of 50 draws.")
  const [header, theta, fixed] = readFileSync(path("out.csv"), "utf8").split("\n")
  expect(header).toMatch(/^parameter,ess_bulk,ess_tail,rhat,geweke_z,/)
  expect(theta).toMatch(/^theta,\d/)
  expect(fixed).toMatch(/^fixed,,,,,1,0,.*Constant/)
})

it("reads shuffled rows, and CmdStan's files without their warm-up, as the same draws", () => {
  const [expected] = diagnosed(table("tidy.csv", tidy)).parameters
  expect(diagnosed(table("reversed.csv", tidy.toReversed())).parameters[0]).toEqual(expected)
  const settings = "#     num_warmup = 5\n#     save_warmup = true\n#     thin = 2\n"
  const stan = (chain) =>
    write(
      chain === 1 ? "chain.csv" : "chain.out",
      `${settings}lp__,energy__,theta,odds\n${"-1,2,99,1\n".repeat(3)}# Adaptation terminated\n# 1, 1\n` +
        `${draws(chain)
          .map((x, i) => `-1,2,${x},${i ? 1 : "inf"}\n`)
          .join("")}# \n#  Elapsed Time: 0.1 seconds\n`,
    )
  const { parameters } = diagnosed(stan(1), stan(2))
  expect(parameters.map(({ parameter }) => parameter)).toEqual(["lp__", "theta", "odds"])
  expect(parameters[1]).toEqual(expected)
  expect(parameters[2]).toMatchObject({ rhat: null, note: "2 of 100 draws are missing or infinite." })
})

it.each([
  [tidy.slice(1), /50 draws in chain 2 .* but 49 in chain 1/],
  [[...tidy, tidy[0]], /row 102: Iteration 1 comes twice/],
  [tidy.with(4, "1,5,high,1"), /row 6, column "theta".*not a number/],
  [tidy.with(4, ",5,0,1"), /row 6, column ".chain": The cell is empty/],
])("refuses draws that it cannot trust", (rows, message) => {
  const { status, stderr } = cupel("diagnose", table("bad.csv", rows))
  expect(stderr).toMatch(message)
  expect(status).toBe(2)
})
