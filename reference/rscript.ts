import { execFileSync } from "node:child_process"

/** Runs R code with each input as a numeric vector, and returns the numbers in its last value. */
export const rscript = (inputs, code) => {
  const lines = Object.entries(inputs).map(([name, values]) => `${name} ${Array.from(values).join(" ")}\n`)
  const program = `for (line in strsplit(readLines(input <- file("stdin")), " ")) assign(line[1], as.numeric(line[-1]))
    cat(sprintf("%.17g", as.numeric(unlist(suppressWarnings(suppressMessages({ ${code} }))))))`
  const printed = execFileSync("Rscript", ["-e", program], { input: lines.join(""), encoding: "utf8" })
  return printed.split(" ").map((text) => Number(text.replace("Inf", "Infinity")))
}
