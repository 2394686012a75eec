import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { ALL_SCOPES } from "../../../src/api/context.ts";
import { prepareQueue } from "../../../src/api/jobs/queue.ts";
import { addSubscriptions } from "../../../src/api/server/subscription-route.ts";
import { collectGarbage } from "../../../src/compute/memory/collect-garbage.ts";
import { queueJob } from "../../../src/store/jobs/jobs.ts";
import { useDatabase } from "../../support/database.ts";
import { eventually } from "../../support/eventually.ts";

const store = useDatabase();

test("a subscription whose client has left is let go of", async () => {
  const services = { database: store.database, reportFault: expect.unreachable };
  await prepareQueue(services);
  const job = {
    name: "waits",
    isMutation: false,
    isLimited: true,
    scopes: [],
    datasets: [],
    touchesAny: false,
    operation: "{}",
  };
  const id = await queueJob(store.database, job);
  const client = new AbortController();
  const app = Fastify({ forceCloseConnections: true });
  onTestFinished(() => app.close());
  let response;
  addSubscriptions(app, services, (reply) => {
    response = new WeakRef(reply.raw);
    return { ...services, scopes: ALL_SCOPES, signal: client.signal };
  });

  const { body } = await fetch(`${await app.listen()}/graphql/stream`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query: `subscription { job(id: "${id}") { status } }` }),
  });
  for await (const bytes of body) if (Buffer.from(bytes).includes("QUEUED")) break;
  client.abort();
  await eventually(() => {
    collectGarbage();
    return response.deref() === undefined;
  }).toBe(true);
});
