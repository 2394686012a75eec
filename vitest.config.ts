import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Without this, tests load graphql's ES module beside the CommonJS one that libraries load.
  resolve: {
    alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve("graphql") }],
  },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/postgres.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
