// Similar pages and hypothesis comparisons, on the public data and at the size of FolkTrails.
import { hasSharedData } from "../test/support/shared-data.ts";
import { benchPaperSize } from "./trails/paper-size.ts";
import { benchPublicLog, benchWikispeedia } from "./trails/public-data.ts";

export default async function (bench) {
  if (hasSharedData) {
    await benchPublicLog(bench);
    await benchWikispeedia(bench);
  }
  await benchPaperSize(bench);
}
