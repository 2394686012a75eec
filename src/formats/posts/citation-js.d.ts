/** The little of Citation.js that is used. It brings no types of its own. */
declare module "@citation-js/core" {
  export const plugins: { input: { data(input: unknown, type: string): unknown } };
}

declare module "@citation-js/plugin-bibtex";
