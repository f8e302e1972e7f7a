export {
  checkMany,
  countMany,
  diagnoseMany,
  explainMany,
  hintMany,
  minimizeMany,
  rateMany,
  solveMany,
} from "./batch.js";
export { NinefoldError } from "./error.js";
export { booklet, generate, read, svg } from "./make.js";
export { BANDS, SYMMETRIES, TECHNIQUES, VERDICTS } from "./names.js";
export {
  check,
  count,
  diagnose,
  explain,
  hint,
  inspect,
  minimize,
  rate,
  solutions,
  solve,
  solveFirst,
  solveInPlace,
} from "./single.js";
export { DEMONSTRATION, Player, trace } from "./trace.js";
export type * from "./types.js";
