import { fileURLToPath } from "node:url";

import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const server = process.env.TIDEWHEEL_URL ?? "http://127.0.0.1:8000";

// Libraries that are fetched only when a code editor or a chart is first shown.
const EDITOR = "@codemirror|@lezer|@marijn|style-mod|w3c-keyname|crelt";
const CHARTS =
  "@mantine/charts|recharts|victory-vendor|d3-(array|format|path|scale|shape|time)|internmap|" +
  "@reduxjs|redux|react-redux|reselect|immer|es-toolkit|decimal|eventemitter3";

export default defineConfig(({ command }) => ({
  // Django serves the files under /static/, and index.html for every page.
  base: command === "build" ? "/static/" : "/",
  plugins: [react()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  build: {
    outDir: "../tidewheel/app",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // Left to itself it makes thirty small files for one page, and each costs the server a request.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            {
              name: "libraries",
              test: new RegExp(`node_modules/(?!${EDITOR}|${CHARTS})`),
            },
            { name: "shared", test: /src\/shared\/(?!code\/)/ },
          ],
        },
      },
    },
    chunkSizeWarningLimit: 1200,
  },
  server: { proxy: { "/api": { target: server }, "/ws": { target: server, ws: true } } },
  test: { include: ["src/**/*.test.ts"] },
}));
