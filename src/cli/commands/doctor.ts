import { Command } from "commander";

export const command: Command = new Command("doctor")
  .description("check this installation and its data, and say what is wrong and how to mend it")
  .option("--skip-data", "do not read the data sets, which takes seconds for each million posts")
  .action(async ({ skipData = false }: { skipData?: boolean }) =>
    (await import("../doctor.ts")).doctor(skipData),
  );
