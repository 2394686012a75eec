import { inspect } from "node:util";
import { Command } from "commander";
import { FolkscopeError } from "../basics/errors.ts";
import { VERSION } from "../reports/manifest.ts";
import { asOutage } from "../store/outage.ts";
import { command as backupCommand } from "./commands/backup.ts";
import { command as connectCommand } from "./commands/connect.ts";
import { command as deleteCommand } from "./commands/delete.ts";
import { command as doctorCommand } from "./commands/doctor.ts";
import { command as evaluateCommand } from "./commands/evaluate.ts";
import { command as exportCommand } from "./commands/export.ts";
import { command as importCommand } from "./commands/import.ts";
import { command as matricesCommand } from "./commands/matrices.ts";
import { command as queryCommand } from "./commands/query.ts";
import { command as recommendCommand } from "./commands/recommend.ts";
import { command as restoreCommand } from "./commands/restore.ts";
import { command as reuseCommand } from "./commands/reuse.ts";
import { command as runsCommand } from "./commands/runs.ts";
import { command as serveCommand } from "./commands/serve.ts";
import { command as simulateCommand } from "./commands/simulate.ts";
import { command as trailsCommand } from "./commands/trails.ts";
import { command as workerCommand } from "./commands/worker.ts";
import { say } from "./terminal.ts";

/** Each loads the code that does its work only when it runs. */
const COMMANDS = [
  serveCommand,
  importCommand,
  queryCommand,
  recommendCommand,
  evaluateCommand,
  runsCommand,
  reuseCommand,
  trailsCommand,
  matricesCommand,
  exportCommand,
  connectCommand,
  simulateCommand,
  deleteCommand,
  backupCommand,
  restoreCommand,
  workerCommand,
  doctorCommand,
];

const program = new Command("folkscope")
  .description("A GraphQL research data platform for social tagging")
  .version(VERSION);
for (const command of COMMANDS) program.addCommand(command);

// A reader such as `head` may stop listening. The command must still close its database.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});

await program.parseAsync().catch(fail);

function fail(thrown: unknown): void {
  const error = asOutage(thrown) ?? thrown;
  // A system call's message names the cause and the path, which is all that a user needs.
  const isForUser =
    error instanceof FolkscopeError || (error instanceof Error && "syscall" in error);
  say(isForUser ? error.message : inspect(error));
  process.exitCode = 1;
}
