import { Command, Option } from "commander";
import { repeated, wholeNumber } from "../options.ts";
import type { ServeOptions } from "../serve.ts";

export const command: Command = new Command("serve")
  .description("serve the workbench and GraphQL, and run queued jobs")
  .addOption(
    new Option("--port <number>", "the port; 0 takes a free one")
      .env("PORT")
      .default(4000)
      .argParser(wholeNumber(0, 65_535)),
  )
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--allow-host <name>", "a host name under which clients reach the server", repeated)
  .option("--allow-origin <origin>", "another site whose pages may call the server", repeated)
  .option("--anonymous-read", "let clients with no token read, except requests and attributes")
  .option(
    "--trust-proxy <address>",
    "believe X-Forwarded-For from the proxy at this address or subnet",
    repeated,
  )
  .option(
    "--rate-limit <number>",
    "requests a minute for each client but the owner",
    wholeNumber(1),
    6000,
  )
  .option(
    "--time-limit <seconds>",
    "how long a query may run without a token for research",
    wholeNumber(1, 86_400),
    30,
  )
  .option("--no-jobs", "leave jobs to `folkscope worker`")
  .option("--demo", "load a simulated data set if there is no data")
  .action(async (options: ServeOptions) => {
    // Otherwise graphql-js looks for a second copy of itself in every check of a type.
    process.env.NODE_ENV ??= "production";
    await (await import("../serve.ts")).serve(options);
  });
