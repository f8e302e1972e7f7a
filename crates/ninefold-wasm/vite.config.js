// The package as two scripts that each stand alone: an ES module, and one for `require` and script tags.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { defineConfig } from "vite";

const wasm = readFileSync(new URL("wasm/ninefold_bg.wasm", import.meta.url));

export default defineConfig({
  define: {
    // Base64 of the plain bytes would be a third larger after a server's gzip.
    WASM_PACKED: JSON.stringify(deflateRawSync(wasm, { level: 9 }).toString("base64")),
    WASM_LENGTH: wasm.length,
  },
  build: {
    target: "es2022",
    minify: false,
    lib: {
      entry: "ts/index.ts",
      name: "ninefold",
      formats: ["es", "umd"],
      fileName: (format) => (format === "es" ? "index.js" : "umd/index.js"),
    },
  },
});
