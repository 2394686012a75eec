import { afterAll, beforeAll } from "vitest";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { useDatabase } from "./database.ts";
import { runFolkscope, startServer } from "./processes.ts";

/** A database of this file's own, with the built server and command line on it. */
export function useFolkscope(settings = {}) {
  const store = useDatabase();
  const folkscope = {
    store,
    server: undefined,
    env: () => ({ DATABASE_URL: store.url, ...settings }),
    query: (...args) => folkscope.server.query(...args),
    request: (...args) => folkscope.server.request(...args),
    run: (args, options = {}) => runFolkscope(args, folkscope.env(), options),

    /** Runs `folkscope import`, which has to succeed. */
    async import(...args) {
      const result = await folkscope.run(["import", ...args]);
      if (result.status !== 0) throw new Error(result.stderr);
      return result;
    },

    /** Stores records, from another process than the server's. One with no `kind` is a post. */
    write: (name, records) =>
      writeDataset(store.database, name, {}, (writer) =>
        writer.write(Array.from(records, (record) => ({ kind: "post", ...record }))),
      ),

    async restart() {
      await folkscope.server?.stop();
      folkscope.server = await startServer(folkscope.env());
    },
  };
  beforeAll(() => folkscope.restart());
  afterAll(() => folkscope.server?.stop());
  return folkscope;
}
