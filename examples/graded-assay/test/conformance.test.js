import { checkPlugin } from "@cupel/testing"
import { test } from "vitest"
import plugin from "../index.js"

const examples = { assays: { graded: { results: ["negative", "unsure", "positive"] } } }

test("the graded assay conforms", () => checkPlugin(plugin, examples), 120_000)
