import { Command, InvalidArgumentError, Option } from "commander";
import { IMPORT_FILES } from "../../api/importing/operation.ts";
import type { ColumnInput, ImportReport } from "../../generated/graphql/index.ts";
import { prepareThread } from "../../importing/thread/spare-thread.ts";
import { describeImport } from "../import-report.ts";
import { enumValue, number, repeated, wholeNumber } from "../options.ts";
import { inert, inertJson } from "../terminal.ts";
import { withContext } from "../with-context.ts";

export const command: Command = new Command("import")
  .description("create a data set from files, folders or archives, or add them to one")
  .argument("<dataset>", "the data set's name")
  .argument("<paths...>", "posts, request logs, user tables or trails; the format is detected")
  .option("--dry-run", "show what would be read and dropped, and store nothing")
  .option("--json", "print the report as JSON")
  .optionsGroup("How to read the files, if they do not show it:")
  .option("--format <name>", "the format, such as table, tagrec, access-log or trails")
  .option(
    "--columns <role=column,...>",
    "which column holds what, by header or position, as in user=login,tag=3; tag may repeat",
    columns,
  )
  .option("--tag-separator <text>", "what stands between the tags of a list")
  .option(
    "--user <name>",
    "whose posts they are, in a file that names no user; the file's name by default",
  )
  .option("--encoding <name>", "the text's encoding, such as windows-1252; the default is UTF-8")
  .option(
    "--time-zone <zone>",
    "the zone of times that name none, such as Europe/Vienna; the default is UTC",
  )
  .addOption(choice("--date-order <order>", "how to read dates such as 03/04/2020", ["DMY", "MDY"]))
  .addOption(
    choice("--time-unit <unit>", "what a time that is a number counts", [
      "SECONDS",
      "MILLISECONDS",
      "MICROSECONDS",
      "SPREADSHEET_DAYS",
    ]),
  )
  .option("--site <host>", "the host name of the site that a log comes from")
  .option(
    "--route <pattern>",
    "a pattern for the paths that are pages, such as /blog/tags/:tag; repeatable",
    repeated,
  )
  .option("--exclude <path>", "paths that are not pages, such as '/admin/*'; repeatable", repeated)
  .option(
    "--hypothesis <name>",
    "import a table of source, target and weight as the hypothesis of this name",
  )
  .option("--simulated", "label the data set as simulated")
  .optionsGroup("What to keep:")
  .option("--skip-malformed", "count rows that cannot be read, and go on")
  .option("--keep-automatic-tags", "keep tags such as no-tag and system:unfiled")
  .option("--include-private", "keep private bookmarks")
  .option("--include-spammers", "keep the spammers of a BibSonomy dump, marked as such")
  .option("--user-share <share>", "keep each user with this probability, such as 0.1", number)
  .option("--seed <number>", "decides which users are kept (default: 1)", wholeNumber(0))
  .option("--since <time>", "keep rows from this time on, such as 2010-01-01")
  .option("--until <time>", "keep rows before this time")
  .action(async (dataset: string, paths: string[], flags: Record<string, unknown>) => {
    const { json, route, ...options } = flags;
    // The readers load on their thread, and the schema here, while PostgreSQL starts.
    prepareThread();
    const modules = Promise.all([
      import("../query-data.ts"),
      import("../../api/importing/upload.ts"),
      import("../../importing/import-files.ts"),
    ]);
    await withContext(async (context) => {
      const [{ queryData }, { LocalFile }] = await modules;
      const files = paths.map((path) => new LocalFile(path));
      const variables = { dataset, files, options: { ...options, routes: route } };
      const { importFiles: report } = await queryData<{ importFiles: ImportReport }>(
        context,
        IMPORT_FILES,
        variables,
      );
      const text = json ? inertJson(report) : inert(describeImport(dataset, report));
      process.stdout.write(`${text}\n`);
    });
  });

function choice(flags: string, description: string, values: string[]): Option {
  return new Option(flags, `${description}: ${values.join(", ")}`).argParser((text) => {
    if (values.includes(enumValue(text))) return enumValue(text);
    throw new InvalidArgumentError(`It must be one of ${values.join(", ")}.`);
  });
}

function columns(text: string, earlier: readonly ColumnInput[] = []): ColumnInput[] {
  const given = text.split(/,(?=\s*\w+=)/).map((pair) => {
    const [, role, column] = /^\s*(\w+)=(.+)$/.exec(pair) ?? [];
    if (!role) throw new InvalidArgumentError("Write role=column, as in user=login,tag=3.");
    return { role: role.toLowerCase(), column };
  });
  return [...earlier, ...given];
}
