import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const url = "http://127.0.0.1:4719/";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { baseURL: url, launchOptions: { executablePath, args: ["--disable-quic"] } },
  webServer: { command: "npx vite preview --host 127.0.0.1 --port 4719 --strictPort", url },
});
