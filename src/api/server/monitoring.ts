import type { FastifyInstance } from "fastify";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import { countJobs } from "../../store/jobs/jobs.ts";
import type { ContextFor } from "./request-context.ts";

const SLOW_MILLISECONDS = 1000;

/** Health, readiness, Prometheus metrics and a log line for each request. */
export function addMonitoring(
  app: FastifyInstance,
  services: Services,
  contextFor: ContextFor,
): void {
  const { pool } = services.database;
  const probe = { config: { rateLimit: false } };
  app.get("/health", probe, async () => ({ status: "ok" }));
  app.get("/ready", probe, async () => {
    await pool.query("SELECT").catch(() => {
      throw new FolkscopeError("UNAVAILABLE", "The database does not answer.");
    });
    return { status: "ok" };
  });

  const registry = metricsOf(services);
  app.get("/metrics", async (_, reply) => {
    contextFor(reply, "RESEARCH");
    return reply.type(registry.contentType).send(await registry.metrics());
  });

  const durations = new Histogram({
    name: "folkscope_http_request_duration_seconds",
    help: "How long requests took to answer.",
    labelNames: ["route", "status"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [registry],
  });
  app.addHook(
    "onResponse",
    ({ method, routeOptions }, { statusCode: status, elapsedTime }, done) => {
      // The route's pattern, because an address can hold a query's variables or a download's secret.
      const route = routeOptions.url ?? "unknown";
      durations.observe({ route, status }, elapsedTime / 1000);
      const level = status >= 400 || elapsedTime >= SLOW_MILLISECONDS ? "info" : "debug";
      app.log[level]({ method, route, status, milliseconds: Math.round(elapsedTime) }, "request");
      done();
    },
  );
}

function metricsOf({ database, cache }: Services): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const gauge = (name: string, help: string, read: () => number | Promise<number>): Gauge =>
    new Gauge({
      name: `folkscope_${name}`,
      help,
      registers: [register],
      async collect() {
        this.set(await read());
      },
    });
  // The other metrics matter most while the database is down.
  const jobs = (status: "QUEUED" | "RUNNING"): Promise<number> =>
    countJobs(database.pool, status).catch(() => NaN);
  gauge("cache_bytes", "The size of the cached snapshots, models and results.", () => cache.bytes);
  gauge("database_connections", "Open connections to PostgreSQL.", () => database.pool.totalCount);
  gauge("database_waiting", "Statements that wait for a connection.", () => database.waitingCount);
  gauge("jobs_queued", "Jobs that wait, in the whole database.", () => jobs("QUEUED"));
  gauge("jobs_running", "Jobs that run, in the whole database.", () => jobs("RUNNING"));
  return register;
}
