import { Command } from "commander";
import { say } from "../terminal.ts";
import { withContext } from "../with-context.ts";
import { writeWholeFile } from "../whole-file.ts";

export const command: Command = new Command("backup")
  .description("write data sets to a file that any later Folkscope restores, on any PostgreSQL")
  .argument("<file>", "where to write it")
  .argument("[datasets...]", "the data sets; without any, all of them")
  .action(async (file: string, datasets: string[]) => {
    const { backUp } = await import("../../store/backup/back-up.ts");
    const names = await withContext((context) =>
      writeWholeFile(file, (destination) =>
        backUp(context.database.pool, datasets, destination, context),
      ),
    );
    say(`Backed up ${names.join(", ") || "no data sets"} to ${file}.`);
  });
