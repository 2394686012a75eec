import { open } from "node:fs/promises";
import { Command } from "commander";
import { say } from "../terminal.ts";
import { withContext } from "../with-context.ts";

export const command: Command = new Command("restore")
  .description("add the data sets of a backup; none is ever replaced")
  .argument("<file>", "what `folkscope backup` wrote")
  .option("--as <name>", "another name, for a backup of one data set")
  .action(async (file: string, options: { as?: string }) => {
    const { restore } = await import("../../store/backup/restore.ts");
    const source = (await open(file)).createReadStream();
    const names = await withContext((context) =>
      restore(context.database.pool, source, options.as, context),
    );
    say(`Restored ${names.join(", ") || "no data sets"}.`);
  });
