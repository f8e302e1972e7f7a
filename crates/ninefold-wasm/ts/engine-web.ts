/** The engine in a browser, fetched from beside its script. */

import * as engine from "../wasm/ninefold.js";

await engine.default();

export { engine };
