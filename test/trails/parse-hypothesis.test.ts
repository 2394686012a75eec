import { describe, expect, it } from "vitest";
import { parseHypothesis } from "../../src/trails/hypotheses/parse-hypothesis.ts";
import { writeFactor } from "../../src/trails/hypotheses/write-hypothesis.ts";

const MATRICES = ["geo-distance", "user", "two words"];
const reread = (text) => writeFactor(parseHypothesis(text, MATRICES));

describe("an expression", () => {
  it.each([
    [" folk * tfidf ", "folk*tfidf"],
    ["!page*folk", "!page*folk"],
    ["!(page*folk)", "!(page*folk)"],
    ["page + folk*user", "(0.5*page + 0.5*folk*user)"],
    ["3*page + folk*1e0", "(0.75*page + 0.25*folk)"],
    ["(.75*page) + (0.25*folk)", "(0.75*page + 0.25*folk)"],
    ["0*page + folk", "folk"],
    ["2*folk", "folk"],
    ['geo-distance*"two words"', 'geo-distance*"two words"'],
    ['user*"user"', 'user*"user"'],
  ])("%s means %s", (text, meaning) => {
    expect(reread(text)).toBe(meaning);
    expect(reread(meaning)).toBe(meaning);
  });

  it("is refused with a pointer at the fault and the nearest name", () => {
    expect(() => reread("folk * tfdif")).toThrow(
      'Unknown hypothesis "tfdif". Did you mean "tfidf"?\nAt character 8:\n  folk * tfdif\n         ^',
    );
  });

  it.each([
    ["", 'Expected a name, "!" or "(", but found the end.\nAt character 1'],
    ["folk-tfidf", 'Did you mean "folk*tfidf"?'],
    ["geo_distance", 'Did you mean "geo-distance"?'],
    ["constructor", "There are: uniform, page,"],
    ["folk tfidf", 'but found "tfidf".\nAt character 6'],
    ["(folk*user", 'Expected "*", "+" or ")", but found the end.\nAt character 11'],
    ["folk - page", '"a*!b" is a without the cells of b'],
    ["0,7*folk", "Write decimals with a point"],
    ["0.7 folk", 'Expected "*" after the weight'],
    ["0.5 + folk", 'as in "0.5*uniform"'],
    ["0*folk + 0*page", "Every weight is 0"],
    ["!(0*folk)", "A weight of 0 leaves nothing"],
    ["1e999*folk + page", "The weights are too large"],
    ['"two words', "needs its closing quote"],
    [`${"(".repeat(11)}folk${")".repeat(11)}`, "may nest 10 deep"],
    [`${"!".repeat(11)}folk`, "may nest 10 deep"],
    [`${"folk*".repeat(100)}folk`, "may have 500 characters, not 504"],
  ])("%j is refused", (text, message) => {
    expect(() => reread(text)).toThrow(message);
  });

  it("may reach the limits", () => {
    expect(reread(`${"(".repeat(10)}folk${")".repeat(10)}`.padEnd(500))).toBe("folk");
  });
});
