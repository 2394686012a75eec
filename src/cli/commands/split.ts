import { Command } from "commander";
import { withProtocolOptions, type ProtocolOptions } from "../evaluate/protocol-options.ts";
import { withContext } from "../with-context.ts";

export const command: Command = withProtocolOptions(new Command("split"))
  .description("write an experiment's training.csv and test.csv, to make predictions elsewhere")
  .argument("<dataset>", "the data set's name")
  .argument("<folder>", "a new or empty folder")
  .action(async (dataset: string, folder: string, options: ProtocolOptions) => {
    const { writeSplit } = await import("../evaluate/write-split.ts");
    await withContext((context) => writeSplit(context, dataset, folder, options));
  });
