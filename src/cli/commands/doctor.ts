import { Command } from "commander";

export const command: Command = new Command("doctor")
  .description("check this installation, and say what is missing and how to get it")
  .action(async () => (await import("../doctor.ts")).doctor());
