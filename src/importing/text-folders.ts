import type { Format } from "../formats/format.ts";
import { looksLikeProse, TEXT_FILE } from "../formats/navigation/page-texts.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { sampleOf } from "../formats/sample-of.ts";
import type { FoundFile } from "./find-files.ts";

const SAMPLED_FILES = 15;

/**
 * The `.txt` files of each folder that holds pages' texts: most of its files have that ending, and
 * most of those are prose in no known format. They are judged together, since any one might pass for another format.
 */
export async function filesOfTextFolders(
  files: readonly FoundFile[],
  formats: readonly Format[],
  options: ReadOptions,
): Promise<Set<FoundFile>> {
  const byFolder = new Map<string, FoundFile[]>();
  for (const found of files) {
    if (!byFolder.get(found.folder)?.push(found)) byFolder.set(found.folder, [found]);
  }
  const texts: FoundFile[][] = [];
  for (const all of byFolder.values()) {
    const candidates = all.filter(({ file }) => TEXT_FILE.test(file.name));
    if (candidates.length < 2 || 2 * candidates.length <= all.length) continue;
    const stride = Math.ceil(candidates.length / SAMPLED_FILES);
    const sampled = candidates.filter((_, index) => index % stride === 0);
    let prose = 0;
    for (const { file } of sampled) {
      const sample = await sampleOf(file, options);
      if (looksLikeProse(sample) && !formats.some((format) => format.recognises(sample))) prose++;
    }
    if (2 * prose > sampled.length) texts.push(candidates);
  }
  return new Set(texts.flat());
}
