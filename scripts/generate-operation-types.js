import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typedDocumentNode from "@graphql-codegen/typed-document-node";
import * as operations from "@graphql-codegen/typescript-operations";
import { parse } from "graphql";

const parseFiles = (files) => parse(files.map((file) => readFileSync(file, "utf8")).join("\n"));

/** Checks a client's operations against the schema, and writes them as typed documents. */
export async function generateOperationTypes(operationFiles, folder) {
  const types = await codegen({
    filename: "operations.ts",
    schema: parseFiles(["schema.graphql"]),
    documents: [{ document: parseFiles(operationFiles) }],
    plugins: [{ operations: {} }, { typedDocumentNode: {} }],
    pluginMap: { operations, typedDocumentNode },
    config: {
      scalars: { DateTime: "string", JSON: "unknown", Upload: "unknown" },
      useTypeImports: true,
    },
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/operations.ts`, types);
}
