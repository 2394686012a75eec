import { text } from "node:stream/consumers";
import { Command } from "commander";
import { jsonObject } from "../options.ts";
import { inertJson, say } from "../terminal.ts";
import { withContext } from "../with-context.ts";

export const command: Command = new Command("query")
  .description("run a GraphQL operation and print the response as JSON; needs no server")
  .argument("<document>", "the operation, or - to read it from standard input")
  .option("--variables <json>", "the operation's variables", jsonObject)
  .action(async (document: string, { variables }: { variables?: Record<string, unknown> }) => {
    const source = document === "-" ? await text(process.stdin) : document;
    // The schema loads while PostgreSQL starts.
    const api = import("../../api/run-operation.ts");
    const response = await withContext(async (context) =>
      (await api).runOperation(context, source, variables),
    );
    process.stdout.write(`${inertJson(response)}\n`);
    for (const { message } of response.errors ?? []) say(message);
    if (response.errors) process.exitCode = 1;
  });
