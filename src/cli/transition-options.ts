import type { Command } from "commander";
import { number, wholeNumber } from "./options.ts";

export const SETTING_NAMES = [
  "includeAnonymous",
  "maxPauseMinutes",
  "minTagUses",
  "classShare",
  "longTermDays",
] as const;

export type SettingFlags = Partial<Record<(typeof SETTING_NAMES)[number], unknown>>;

/** The options that decide what is a transition, for every command that works on trails. */
export function withTrailSettings(command: Command): Command {
  return command
    .option(
      "--include-anonymous",
      "also count visitors who are not logged in; the default if nobody ever logs in",
    )
    .option("--max-pause-minutes <minutes>", "a longer pause ends a trail; 30 by default", number)
    .option(
      "--min-tag-uses <count>",
      "leave tags with fewer uses than this out of pages' tag clouds; 2 by default",
      wholeNumber(1),
    )
    .option(
      "--class-share <share>",
      "the share of users in each of categorizers, describers, specialists and generalists; 0.3 by default",
      number,
    )
    .option(
      "--long-term-days <days>",
      "the days from a visitor's first to last transition that make them long-term; 182.5 by default",
      number,
    );
}

/** As the API's `TrailSettings`. */
export function settingsInput(flags: SettingFlags | Readonly<Record<string, unknown>>): object {
  return Object.fromEntries(
    SETTING_NAMES.flatMap((name) => (flags[name] === undefined ? [] : [[name, flags[name]]])),
  );
}
