import stringWidth from "string-width";

/** A line may end behind a space, or behind an operator of an expression. */
const BREAKS = /(?<=[\s*+,])/;

/** Lines of at most so many columns. A word that is longer than a line is cut. */
export function wrapText(text: string, columns: number): string[] {
  const pieces = text
    .split(BREAKS)
    .flatMap((word) => (stringWidth(word) > columns ? charactersOf(word) : word));
  const lines = [""];
  for (const piece of pieces) {
    const longer = lines[lines.length - 1] + piece;
    if (stringWidth(longer.trimEnd()) > columns) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trimEnd());
}

function charactersOf(word: string): string[] {
  return Array.from(new Intl.Segmenter("en").segment(word), ({ segment }) => segment);
}
