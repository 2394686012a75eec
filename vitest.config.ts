import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";

const WITH_DATABASE = ["test/{store,importing,compute,exporting,api,cli,docs,web}/**/*.test.ts"];

export default defineConfig({
  // Without this, tests load graphql's ES module beside the CommonJS one that libraries load.
  resolve: {
    alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve("graphql") }],
  },
  test: {
    setupFiles: ["test/support/seed.ts"],
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: "library", include: ["test/**/*.test.ts"], exclude: WITH_DATABASE },
      },
      {
        extends: true,
        test: {
          name: "service",
          include: WITH_DATABASE,
          globalSetup: ["test/support/build.ts", "test/support/postgres.ts"],
        },
      },
    ],
  },
});
