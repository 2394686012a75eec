import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "rolldown";

/**
 * Joins the compiled modules into a few dozen files for the command line and its threads: loading
 * hundreds takes longer than a small job does. The library API stays as the compiler wrote it.
 */
export async function bundle(compiledFiles) {
  // A worker imports the file that defines its task, which must not bring the whole API with it.
  const tasks = compiledFiles.filter((file) => readFileSync(file, "utf8").includes("defineTask({"));
  await build({
    input: {
      main: "dist/cli/main.js",
      worker: "dist/compute/worker.js",
      "import-thread": "dist/importing/thread/import-thread.js",
      ...Object.fromEntries(tasks.map((file) => [`task-${basename(file, ".js")}`, file])),
    },
    platform: "node",
    // graphql-tools is a hundred modules, of which a few are used. Loaded whole, it delays each command.
    external: /^(?!\.|\/|dist\/|@graphql-tools\/|@whatwg-node\/|cross-inspect|tslib)/,
    logLevel: "warn",
    // As deep as the modules that find the package's files from their own address.
    output: { dir: "dist/bundle" },
  });
}
