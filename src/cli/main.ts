import { readdirSync } from "node:fs";
import { inspect } from "node:util";
import { Command } from "commander";
import { FolkscopeError } from "../basics/errors.ts";
import { VERSION } from "../reports/manifest.ts";
import { say } from "./terminal.ts";

const program = new Command("folkscope")
  .description("A GraphQL research data platform for social tagging")
  .version(VERSION);
for (const file of readdirSync(new URL("commands", import.meta.url)).filter((name) =>
  name.endsWith(".js"),
)) {
  program.addCommand(((await import(`./commands/${file}`)) as { command: Command }).command);
}

// A reader such as `head` may stop listening. The command must still close its database.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});

await program.parseAsync().catch(fail);

function fail(error: unknown): void {
  // A system call's message names the cause and the path, which is all that a user needs.
  const isForUser =
    error instanceof FolkscopeError || (error instanceof Error && "syscall" in error);
  say(isForUser ? error.message : inspect(error));
  process.exitCode = 1;
}
