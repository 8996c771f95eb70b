import manifest from "@cupel/engine/package.json" with { type: "json" }

export const productVersion: string = manifest.version
