import { describe, expect, it } from "vitest";
import { renderTable } from "../../src/reports/render-table.ts";

const table = {
  caption: "Results.",
  columns: [
    { title: "Name" },
    { title: "F1", digits: 2, best: "highest" },
    { title: "Time", digits: 1, best: "lowest" },
  ],
  rows: [
    ["MP_R", { value: 0.304, isSignificant: true }, -0.01],
    ["日本", { value: 0.4, isSignificant: false }, null],
    ["BLL", 0.401, 12],
  ],
  notes: ["* Differs from the best."],
};
const withText = (text) => ({ caption: text, columns: [{ title: text }], rows: [[text], [-1]] });

describe("a table", () => {
  it("is aligned in a terminal, where values that print alike are both best", () => {
    expect(renderTable(table, "TEXT").split("\n")).toEqual([
      "Results.",
      "",
      "Name    F1   Time",
      "────  ─────  ─────",
      "MP_R  0.30*   0.0<",
      "日本  0.40<     –",
      "BLL   0.40<  12.0",
      "",
      "< Best in its column.",
      "* Differs from the best.",
      "",
    ]);
  });

  it("keeps every digit in CSV, with intervals and significance in their own columns", () => {
    const rows = [
      ["a", { value: 0.304, interval: { low: 0.1, high: 0.5 }, isSignificant: true }, 1],
    ];
    expect(renderTable({ ...table, rows }, "CSV")).toBe(
      "Name,F1,F1 low,F1 high,F1 significant,Time\na,0.304,0.1,0.5,true,1\n",
    );
  });

  it("has one object for each row in JSON", () => {
    expect(JSON.parse(renderTable(table, "JSON")).rows[2]).toEqual({
      Name: "BLL",
      F1: 0.401,
      Time: 12,
    });
  });

  it("marks best values and significance in LaTeX", () => {
    expect(renderTable(table, "LATEX")).toContain(
      String.raw`MP\_R & $0.30$\rlap{$^{*}$} & $\mathbf{0.0}$ \\`,
    );
  });
});

describe("a table in sections", () => {
  const sections = {
    caption: "Results.",
    sectionColumns: 1,
    columns: [{ title: "Data" }, { title: "F1", group: "A & B", digits: 2, best: "highest" }],
    rows: [
      ["a", { value: 0.5, deviation: 0.012 }],
      ["a", 0.4],
      ["b", 0.1],
      ["b", 0.2],
    ],
  };

  it("has a best value in each", () => {
    expect(renderTable(sections, "TEXT")).toMatch(/0.50< ± 0.01\n.*0.40\n\n.*0.10\n.*0.20<\n/);
    expect(renderTable(sections, "LATEX").match(/mathbf\{[\d.]+/g)).toEqual([
      "mathbf{0.50",
      "mathbf{0.20",
    ]);
  });

  it("shows deviations and the headings of groups of columns", () => {
    expect(renderTable(sections, "CSV")).toMatch(/^Data,F1,F1 deviation\na,0.5,0.012\na,0.4,\n/);
    const latex = renderTable(sections, "LATEX");
    expect(latex).toContain(String.raw`\multicolumn{1}{c}{A \& B}`);
    expect(latex).toContain(String.raw`$\pm0.01$`);
  });
});

describe("users' text stays text", () => {
  it("in a terminal", () => {
    const text = renderTable(withText("\u001b[2J\n\u202e"), "TEXT");
    expect(text.split(String.raw`\u{1b}[2J\u{a}\u{202e}`)).toHaveLength(4);
  });

  it("in a spreadsheet, while negative numbers stay numbers", () => {
    expect(renderTable(withText("=1+1\nx"), "CSV")).toBe(`"'=1+1\nx"\n"'=1+1\nx"\n-1\n`);
  });

  it("in LaTeX", () => {
    expect(renderTable(withText(String.raw`[\input{x} 5% & $^`), "LATEX")).toContain(
      String.raw`{[}\textbackslash{}input\{x\} 5\% \& \$\textasciicircum{} \\`,
    );
  });
});
