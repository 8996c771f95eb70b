// What `npm start` runs: the demo when there are no arguments, in the folder where the user typed it.
import { main } from "./dist/main.js"

process.chdir(process.env.INIT_CWD ?? ".")
await main(process.argv.length > 2 ? process.argv.slice(2) : ["demo"])
