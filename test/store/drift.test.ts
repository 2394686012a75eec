import { readdirSync, readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { expect, test } from "vitest";
import { useDatabase } from "../support/database.ts";

const store = useDatabase();

const files = readdirSync("prisma")
  .filter((name) => name.endsWith(".prisma"))
  .map((path) => ({ path, content: readFileSync(`prisma/${path}`, "utf8") }));

const wasm = readFileSync("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm");
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
bindings["__wbg_set_wasm"](instance.exports);
instance.exports["__wbindgen_start"]();

/** The adapter refuses the catalogue's own types, so they are presented as characters and text. */
const PRESENTED_AS = { 18: 1042, 19: 25, 1002: 1014, 1003: 1009 };

function adapterFactory() {
  const factory = new PrismaPg({
    connectionString: store.url,
    allowExitOnIdle: true,
    idleTimeoutMillis: 100,
  });
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const pool = adapter.underlyingDriver();
    const query = pool.query.bind(pool);
    const presented = (oid) => PRESENTED_AS[oid] ?? oid;
    pool.query = async ({ types, ...config }) => {
      const getTypeParser = (oid, format) => types.getTypeParser(presented(oid), format);
      const result = await query({ ...config, types: { getTypeParser } });
      for (const field of result.fields) field.dataTypeID = presented(field.dataTypeID);
      // PostgreSQL 18 lists NOT NULL among the constraints, and the engine fails on those rows.
      const kind = result.fields.findIndex(({ name }) => name === "constraint_type");
      result.rows = result.rows.filter((row) => row[kind] !== "n");
      return result;
    };
    return adapter;
  };
  return bindMigrationAwareSqlAdapterFactory(factory);
}

/** The SQL that would make the migrated database match the Prisma schema. */
async function drift() {
  const datamodels = files.map(({ path, content }) => [path, content]);
  const engine = await bindings.SchemaEngine.new({ datamodels }, () => {}, adapterFactory());
  const { stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "prisma" },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout.replace(/^--.*$/gm, "").trim();
}

test("the migrations give exactly the Prisma schema, and a planted drift would be seen", async () => {
  expect(await drift()).toBe("");
  await store.database.pool.query("ALTER TABLE tags ADD colour text; DROP INDEX resources_key_idx");
  const script = await drift();
  expect(script).toContain('DROP COLUMN "colour"');
  expect(script).toContain('CREATE INDEX "resources_key_idx"');
});
