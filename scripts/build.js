// Generates the Prisma client, the GraphQL types and the SIMD kernels, then compiles.
// Each step is skipped while its inputs and these scripts are unchanged.
// `--generate-only` leaves out the compiling.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// npm would put this build's tools into the global folder, which it is filling at the same time.
if (process.env.npm_config_global === "true" && !existsSync("node_modules")) {
  console.error(
    "npm cannot build a package while it installs it globally. Pack it first:\n" +
      '  npm install --global "$(npm pack --silent GIT_URL)"',
  );
  process.exit(1);
}

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => `${folder}/${file}`)
    .filter((file) => pattern.test(file))
    .sort();

const run = (program, args, env) =>
  execFileSync(`node_modules/.bin/${program}`, args, {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });

function digestOf(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

const scripts = filesIn("scripts", /\.js$/);

async function step(output, inputs, make) {
  const [digest, stamp] = [digestOf([...inputs, ...scripts]), `${output}/.inputs`];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(output, { recursive: true, force: true });
  await make();
  mkdirSync(output, { recursive: true });
  writeFileSync(stamp, digest);
}

await step("src/generated/prisma", [...filesIn("prisma", /\.prisma$/), "prisma.config.ts"], () =>
  // Generating needs no schema engine, but Prisma downloads one unless this names a file.
  run("prisma", ["generate", "--no-hints"], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: "1",
  }),
);

const apiFiles = filesIn("src/api", /\.ts$/);
await step("src/generated/graphql", ["schema.graphql", ...apiFiles], async () =>
  (await import("./generate-resolver-types.js")).generateResolverTypes(apiFiles),
);

const operationFiles = filesIn("src/web", /\.graphql$/);
await step("src/generated/web", ["schema.graphql", ...operationFiles], async () =>
  (await import("./generate-operation-types.js")).generateOperationTypes(
    operationFiles,
    "src/generated/web",
  ),
);

await step("src/generated/kernels", filesIn("src", /\/assembly\/.*\.ts$/), async () =>
  (await import("./build-kernels.js")).buildKernels(),
);

// Installs from git share a version number, but not the layout of their models and shards.
const computing = /^src\/(basics|folksonomy|recommenders|evaluation|trails|compute)\/.*\.ts$/;
writeFileSync(
  "src/generated/code-digest.ts",
  `export const CODE_DIGEST: string = "${digestOf(filesIn("src", computing)).slice(0, 12)}";\n`,
);

if (!process.argv.includes("--generate-only")) {
  await step("dist", [...filesIn("src", /\.ts$/), "tsconfig.json"], async () => {
    run("tsc", ["--noCheck"]);
    await (await import("./bundle.js")).bundle(filesIn("dist", /\.js$/));
  });
  await step("public/graphiql", [...filesIn("static/graphiql", /./), "docs/recipes.md"], async () =>
    (await import("./build-graphiql.js")).buildGraphiQL("public/graphiql"),
  );
  await step(
    "public/workbench",
    filesIn("src", /^src\/(generated\/)?(web|reports)\/.*\.\w+$/),
    () =>
      run(
        "vite",
        [
          "build",
          "src/web",
          "--outDir",
          "../../public/workbench",
          "--emptyOutDir",
          "--logLevel",
          "warn",
        ],
        { NODE_ENV: "production" },
      ),
  );
}
