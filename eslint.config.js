import js from "@eslint/js";
import globals from "globals";
import { EXEMPT } from "./tools/lint/exempt.js";

export default [
  { ignores: [...EXEMPT, ".*/", "service/web/built/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["service/web/**", "examples/{house,rooms}/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["tests/**", "tools/**", "examples/clients/**", "**/*.mjs"],
    languageOptions: { globals: globals.node },
  },
];
