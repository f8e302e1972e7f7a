export { checkMany, countMany, rateMany, solveMany } from "./batch.js";
export { NinefoldError } from "./error.js";
export { booklet, generate, read, svg } from "./make.js";
export {
  check,
  count,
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
