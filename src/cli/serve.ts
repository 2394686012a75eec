import { once } from "node:events";
import { workOnJobs } from "../api/jobs/work-on-jobs.ts";
import { ownerTokenIn } from "../api/server/owner-token.ts";
import { checkServerOptions, type ServerOptions } from "../api/server/server-options.ts";
import { startServer } from "../api/server/server.ts";
import { Tokens } from "../api/server/tokens.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { ignoreProgress } from "../basics/progress.ts";
import { defaultHome } from "../store/embedded/embedded-server.ts";
import { loadDemoIfEmpty } from "./demo.ts";
import { serverLog } from "./server-log.ts";
import { welcome } from "./welcome.ts";
import { withContext } from "./with-context.ts";

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly allowHost?: readonly string[];
  readonly allowOrigin?: readonly string[];
  readonly anonymousRead?: boolean;
  readonly trustProxy?: readonly string[];
  readonly rateLimit: number;
  readonly timeLimit: number;
  readonly jobs: boolean;
  readonly demo?: boolean;
}

/** Serves until a signal asks the process to stop. */
export async function serve(given: ServeOptions): Promise<void> {
  const options: ServerOptions = {
    host: given.host.toLowerCase(),
    port: given.port,
    tokens: new Tokens(process.env, given.anonymousRead ?? false, () =>
      ownerTokenIn(defaultHome()),
    ),
    allowedHosts: given.allowHost?.map((name) => name.toLowerCase()) ?? [],
    allowedOrigins: given.allowOrigin ?? [],
    trustedProxies: given.trustProxy ?? [],
    requestsPerMinute: given.rateLimit,
    timeLimitSeconds: given.timeLimit,
  };
  checkServerOptions(options);
  const log = serverLog();

  await withContext(
    async (context) => {
      const { signal } = context;
      const services = { ...context, background: { signal, progress: ignoreProgress } };
      if (given.demo) await loadDemoIfEmpty(context);
      const server = await startServer(services, options, log).catch(
        (error: NodeJS.ErrnoException) => {
          if (error.code !== "EADDRINUSE") throw error;
          throw new FolkscopeError(
            "UNAVAILABLE",
            `Port ${options.port} is in use. Choose another with --port or PORT.`,
          );
        },
      );
      try {
        process.stdout.write(await welcome(context, server.origin, options.tokens.generated));
        if (given.jobs) await workOnJobs(services, signal);
        else if (!signal.aborted) await once(signal, "abort");
        log.info("stopping");
      } finally {
        await server.stop();
      }
    },
    (error) => log.error(error),
  );
}
