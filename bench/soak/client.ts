import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** Every simulated site has at least these. */
const USERS = 100;
const TAGS = ["cooking", "baking", "toread", "howto", "spices"];

/** One of the soak's clients, with its own seeded choices. */
export class Client {
  constructor(server, number, random) {
    this.server = server;
    this.name = `soak-${number}`;
    this.random = random;
  }

  pick(choices) {
    return choices[this.random.below(choices.length)];
  }

  user() {
    return `sim-user-${1 + this.random.below(USERS)}`;
  }

  tag() {
    return this.pick(TAGS);
  }

  /** Some fields of a data set. `variables` are strings, or else [type, value]. */
  async read(dataset, fields, variables = {}) {
    const { query, variables: values } = operation(dataset, fields, variables);
    const data = await this.server.query(query, values);
    assert.ok(data.dataset, `${dataset} is missing`);
    return data.dataset;
  }

  /** The same, but the connection is closed within a few milliseconds. */
  async abandon(dataset, fields) {
    const { query, variables } = operation(dataset, fields, {});
    const signal = AbortSignal.timeout(this.random.below(60));
    const { errors } = await this.server.request(query, variables, { signal }).catch((error) => {
      if (signal.aborted) return {};
      throw error;
    });
    assert.equal(errors, undefined);
  }

  async startJob(dataset, fields) {
    const { startJob } = await this.server.query(
      "mutation ($query: String!, $variables: JSON) { startJob(query: $query, variables: $variables) { id } }",
      operation(dataset, fields, {}),
    );
    return startJob.id;
  }

  /** The job's data, once it has succeeded. */
  async finished(id) {
    for (;;) {
      const { job } = await this.server.query(
        "query ($id: ID!) { job(id: $id) { status response } }",
        { id },
      );
      if (job.status === "SUCCEEDED") return job.response.data;
      assert.match(job.status, /QUEUED|RUNNING/, JSON.stringify(job));
      await setTimeout(100);
    }
  }

  /** The response at a path, which has to be a success. */
  async fetch(path, options = {}) {
    const response = await this.server.fetch(path, options);
    if (!response.ok) assert.fail(await response.text());
    return response;
  }
}

function operation(dataset, fields, variables) {
  const typed = Object.entries({ dataset, ...variables }).map(([name, given]) =>
    Array.isArray(given) ? [name, ...given] : [name, "String!", given],
  );
  const declared = typed.map(([name, type]) => `$${name}: ${type}`).join();
  return {
    query: `query (${declared}) { dataset(name: $dataset) { ${fields} } }`,
    variables: Object.fromEntries(typed.map(([name, , value]) => [name, value])),
  };
}
