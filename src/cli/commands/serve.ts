import { once } from "node:events";
import { Command, Option } from "commander";
import { wholeNumber } from "../options.ts";
import { withContext } from "../with-context.ts";

interface ServeOptions {
  readonly port: number;
  readonly host: string;
}

export const command: Command = new Command("serve")
  .description("serve GraphQL at /graphql")
  .addOption(
    new Option("--port <number>", "the port; 0 takes a free one")
      .env("PORT")
      .default(4000)
      .argParser(wholeNumber(0, 65_535)),
  )
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .action(({ port, host }: ServeOptions) =>
    withContext(async (context) => {
      const { createServer } = await import("../../api/server/server.ts");
      const server = await createServer(context);
      process.stdout.write(`GraphQL: ${await server.listen({ port, host })}/graphql\n`);
      if (!context.signal.aborted) await once(context.signal, "abort");
      await server.close();
    }),
  );
