import { mkdir, readdir } from "node:fs/promises";
import { refuse } from "../basics/refuse.ts";

/** Makes the folder if need be. Earlier results are never overwritten or mixed with new ones. */
export async function requireEmptyFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length === 0) return;
  const message = `The folder "${folder}" already holds files. Name a new or empty one.`;
  refuse(message);
}
