/** The engine in Node, read from its file. */

import { readFileSync } from "node:fs";

import * as engine from "../wasm/ninefold.js";

engine.initSync({ module: readFileSync(new URL("../wasm/ninefold_bg.wasm", import.meta.url)) });

export { engine };
