export { memoized as derived } from "../basics/memoized.ts";
