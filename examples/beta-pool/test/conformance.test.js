import { checkPlugin } from "@cupel/testing"
import { test } from "vitest"
import plugin from "../index.js"

test("the beta pool conforms", () => checkPlugin(plugin), 120_000)
