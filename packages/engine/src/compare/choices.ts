import type { Choice } from "@cupel/schema"

export const choiceName = (choice: Choice): string => (typeof choice === "string" ? choice : choice.name)

/** The name, followed by any options, as in `linear(select=false)`. */
export const choiceLabel = (choice: Choice): string => {
  if (typeof choice === "string") return choice
  const options = Object.keys(choice)
    .filter((key) => key !== "name")
    .sort()
    .map((key) => `${key}=${typeof choice[key] === "string" ? choice[key] : JSON.stringify(choice[key])}`)
  return options.length > 0 ? `${choice.name}(${options.join(", ")})` : choice.name
}
