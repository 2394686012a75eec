// A simulated clickstream of the size of English Wikipedia's month, and a tenth of it.
import { Random } from "../dist/basics/random.js";

/** 1 is 30 million pairs between 5 million pages. */
const SCALE = Number(process.env.FOLKSCOPE_BENCH_SCALE ?? 1);

const HYPOTHESES = [
  "same(topic)",
  "same(country)*target(length)",
  "target(length)^0.5*!page",
  "cosine(title)",
  "0.7*same(topic)*target(length) + 0.3*uniform",
];

const PAIRS_PER_PAGE = 6;
const TOPICS = 100;

export default async function (bench) {
  const [tenth, whole] = [await measure(bench, SCALE / 10), await measure(bench, SCALE)];
  const row = ({ pairs, imported, compared }) => ({
    pairs,
    "import s": imported.seconds,
    "import peak MB": imported.peakMegabytes,
    "comparison s": compared.seconds,
    "comparison peak MB": compared.peakMegabytes,
    "time / the tenth's":
      (imported.seconds + compared.seconds) / (tenth.imported.seconds + tenth.compared.seconds),
  });
  bench.report(
    "A simulated clickstream and five hypotheses, by command (target: 12 GB, and 12 × the tenth)",
    [row(tenth), row(whole)],
  );
}

async function measure(bench, scale) {
  const pages = TOPICS * Math.round((5e6 * scale) / TOPICS);
  const name = `clickstream-${pages}`;
  const files = [
    await bench.input(`${name}.tsv`, () => inChunks(pages, pairsFrom(pages))),
    await bench.input(`${name}-pages.csv`, () =>
      inChunks(pages, attributesOf(), "page,topic,country,length,title\n"),
    ),
  ];
  const imported = await bench.command(["import", name, ...files, "--simulated"]);
  const compared = await bench.command(["trails", name, ...HYPOTHESES]);
  await bench.command(["query", `mutation { deleteDataset(name: "${name}") }`]);
  return { pairs: PAIRS_PER_PAGE * pages, imported, compared };
}

const nameOf = (page) => `Simulated_article_${page}`;

/** Low numbers are the popular ones. */
const skewed = (random, count) => Math.floor(count * random.next() ** 3);

/** Half of the clicks keep to a page's topic. Counts start at 10, as Wikimedia's do. */
function pairsFrom(pages) {
  const random = new Random(1);
  return (page) => {
    const targets = new Set();
    while (targets.size < PAIRS_PER_PAGE) {
      const topic = random.next() < 0.5 ? page % TOPICS : random.below(TOPICS);
      targets.add(TOPICS * skewed(random, pages / TOPICS) + topic);
    }
    const count = () => Math.floor(10 / (1e-6 + random.next()) ** 0.8) + 1;
    return [...targets]
      .map((target) => `${nameOf(page)}\t${nameOf(target)}\tlink\t${count()}\n`)
      .join("");
  };
}

/** One page in ten has a second topic. */
function attributesOf() {
  const random = new Random(2);
  return (page) => {
    const title = [0, 1, 2].map(() => `word${skewed(random, 200_000)}`).join(" ");
    const facts = `country ${skewed(random, 200)},${100 + skewed(random, 50_000)},${title}`;
    const second = random.next() < 0.1 ? `${nameOf(page)},topic ${skewed(random, 5)},,,\n` : "";
    return `${nameOf(page)},topic ${page % TOPICS},${facts}\n${second}`;
  };
}

function* inChunks(pages, linesOf, header = "") {
  yield header;
  for (let first = 0; first < pages; first += TOPICS) {
    yield Array.from({ length: TOPICS }, (_, offset) => linesOf(first + offset)).join("");
  }
}
