import { defineConfig } from "vite";

export default defineConfig({
  // So that the files can be served from any folder.
  base: "./",
  worker: { format: "es" },
});
