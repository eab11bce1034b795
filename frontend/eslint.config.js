import { readdirSync } from "node:fs";

import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const features = readdirSync(new URL("src/features", import.meta.url));

/** Imports point one way: from the app to features, and from both to shared code. */
function mayNotImport(folder, names, message) {
  const regex = `^(@/|(\\.\\./)+)(features/)?(${names.join("|")})(/|$)`;
  return {
    files: [`src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

export default defineConfig(
  { ignores: ["**/*.gen.ts"] },
  js.configs.recommended,
  { files: ["*.js"], languageOptions: { globals: { URL: "readonly" } } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/consistent-type-imports": "error",
      // It warns that the React Compiler skips TanStack Virtual; the compiler is not in use.
      "react-hooks/incompatible-library": "off",
    },
  },
  mayNotImport("shared", ["app", ...features], "Shared code imports only shared code."),
  features.map((feature) =>
    mayNotImport(
      `features/${feature}`,
      ["app", ...features.filter((other) => other !== feature)],
      "A feature imports only itself and shared code.",
    ),
  ),
);
