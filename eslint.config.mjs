// Biome lints the scripts. This adds only that they use nothing newer than the oldest browsers have.
import baseline from "eslint-plugin-baseline-js";

export default [
  { plugins: { "baseline-js": baseline } },
  baseline.configs.recommended({ available: 2022, level: "error" }),
];
