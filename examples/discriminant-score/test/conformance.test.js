import { checkPlugin } from "@cupel/testing"
import { test } from "vitest"
import plugin from "../index.js"

const examples = { scoreModels: { discriminant: { options: { columns: ["x", "y", "z"] } } } }

test("the discriminant conforms", () => checkPlugin(plugin, examples), 120_000)
