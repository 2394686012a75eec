import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const THIS_CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

export const OWNER_TOKEN = "the-owner-of-this-test";
export const AS_OWNER = { authorization: `Bearer ${OWNER_TOKEN}` };

/**
 * Starts the built command, or that of the checkout `env.CHECKOUT`. Only `env` chooses its database,
 * never the caller's environment.
 */
export function spawnFolkscope(args, env, options = {}) {
  if (!env.DATABASE_URL && !env.FOLKSCOPE_HOME) throw new Error("Name a database for the command.");
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(DATABASE_URL$|PORT$|FOLKSCOPE_(?!POSTGRES_BIN))/.test(name),
  );
  return spawn(process.execPath, [`${env.CHECKOUT ?? THIS_CHECKOUT}/bin/folkscope.js`, ...args], {
    ...options,
    env: { ...Object.fromEntries(inherited), FOLKSCOPE_OWNER_TOKEN: OWNER_TOKEN, ...env },
  });
}

/** The outcome of a command, with its `child` for a test that wants to signal it meanwhile. */
export function runFolkscope(args, env, { input = "", cwd = undefined } = {}) {
  const child = spawnFolkscope(args, env, { cwd });
  child.stdin.end(input);
  const outcome = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [status]]) => ({ status, stdout, stderr }),
  );
  return Object.assign(outcome, { child });
}

/** Runs `folkscope serve` on a free port. */
export async function startServer(env, args = []) {
  const child = spawnFolkscope(["serve", "--port", "0", ...args], env);
  const closed = once(child, "close");
  const output = { stdout: "", stderr: "" };
  child.stderr.on("data", (chunk) => (output.stderr += chunk));
  const origin = await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      const address = /(http:\S+)\/graphql/.exec((output.stdout += chunk));
      if (address) resolve(address[1]);
    });
    void closed.then(() => reject(new Error(output.stderr)));
  });

  /** The response's body, errors included. The owner asks, unless other headers are given. */
  async function request(query, variables = {}, { headers = AS_OWNER, signal = undefined } = {}) {
    const response = await fetch(`${origin}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ query, variables }),
      signal,
    });
    return response.json();
  }

  return {
    origin,
    child,
    output,
    request,
    /** Fetches a path as the owner. */
    fetch: (path, { headers = {}, ...options } = {}) =>
      fetch(origin + path, { ...options, headers: { ...AS_OWNER, ...headers } }),
    /** The response's data. An error is thrown, with its `code`. */
    async query(document, variables = {}, options = {}) {
      const { data, errors } = await request(document, variables, options);
      if (!errors) return data;
      const { message, extensions } = errors[0];
      const log =
        extensions?.code === "INTERNAL_SERVER_ERROR" ? `\n${output.stderr.slice(-3000)}` : "";
      throw Object.assign(new Error(message + log), { code: extensions?.code });
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
