import { Command, InvalidArgumentError, Option } from "commander";
import { LOG_PRESETS } from "../../simulation/log-presets.ts";
import { POST_PRESETS, scaledSimulation } from "../../simulation/post-presets.ts";
import { wholeNumber } from "../options.ts";

interface SimulateOptions {
  readonly size: keyof typeof POST_PRESETS;
  readonly scale: number;
  readonly seed: number;
  readonly transitions?: number;
  readonly states?: number;
  readonly hypothesis: string;
}

export const command: Command = new Command("simulate")
  .description("write simulated posts, and an access log over them, into a folder")
  .argument("<folder>", "where posts.csv, access.log and users.csv go")
  .addOption(
    new Option(
      "--size <preset>",
      "how many users, resources, tags, posts and tag assignments to aim at",
    )
      .choices(Object.keys(POST_PRESETS))
      .default("demo"),
  )
  .option("--scale <factor>", "multiply that size, such as by 0.5 or 10", factor, 1)
  .option("--seed <number>", "the same seed gives the same files", wholeNumber(0), 1)
  .option(
    "--transitions <count>",
    "also write an access log with this many clicks from page to page",
    wholeNumber(1),
  )
  .option(
    "--states <count>",
    "the most pages that the log visits (default: a third of the transitions)",
    wholeNumber(1),
  )
  .option(
    "--hypothesis <expression>",
    "the hypothesis that the simulated visitors follow",
    LOG_PRESETS.demo.hypothesis,
  )
  .action(
    async (
      folder: string,
      { size, scale, seed, transitions, states, hypothesis }: SimulateOptions,
    ) => {
      const isAboutLog =
        states !== undefined || command.getOptionValueSource("hypothesis") === "cli";
      if (isAboutLog && transitions === undefined)
        command.error("error: --states and --hypothesis describe a log, which needs --transitions");
      const { writeSimulation } = await import("../simulate.ts");
      const posts = { ...scaledSimulation(POST_PRESETS[size], scale), seed };
      const log =
        transitions === undefined
          ? undefined
          : {
              transitions,
              states: states ?? Math.ceil(transitions / 3),
              hypothesis,
              habit: 0,
              seed,
            };
      for (const path of await writeSimulation(folder, posts, log))
        process.stdout.write(`${path}\n`);
    },
  );

function factor(text: string): number {
  if (Number(text) > 0 && Number(text) <= 100_000) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, such as 0.5 or 10.");
}
