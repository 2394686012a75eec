import { mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const root = fileURLToPath(new URL("..", import.meta.url));
const target = join(root, "src/generated/kernels");
const FLAGS = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--importMemory"];

/** Subfolders hold what kernels import. */
const isKernel = (file) => file.endsWith(".ts") && basename(dirname(file)) === "assembly";

/**
 * Compiles each file in a folder named `assembly` to WebAssembly, and wraps the bytes in a module,
 * so that the library loads its kernels without reading files.
 */
export async function buildKernels() {
  const files = await readdir(join(root, "src"), { recursive: true });
  await mkdir(target, { recursive: true });
  for (const file of files.filter(isKernel)) {
    const bytes = Buffer.from(await compile(join("src", file))).toString("base64");
    const module = `export const wasm: Uint8Array = Buffer.from("${bytes}", "base64");\n`;
    await writeFile(join(target, basename(file)), module);
  }
}

async function compile(file) {
  let binary;
  const { error } = await asc.main(
    [file, "--baseDir", root, "--outFile", "kernel.wasm", ...FLAGS],
    { stderr: process.stderr, writeFile: (_name, contents) => (binary = contents) },
  );
  if (error) throw error;
  return binary;
}
