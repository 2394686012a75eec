import { fileURLToPath } from "node:url";

export const SCHEMA_FILE: string = fileURLToPath(new URL("../../schema.graphql", import.meta.url));
export const PUBLIC_FOLDER: string = fileURLToPath(new URL("../../public", import.meta.url));
