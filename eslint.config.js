import js from "@eslint/js";
import globals from "globals";

// Defined by Django's JavaScript catalog.
const catalog = ["gettext", "ngettext", "pgettext", "npgettext", "interpolate"];

export default [
  js.configs.recommended,
  { files: ["benchmarks/**", "tests/static/**"], languageOptions: { globals: globals.node } },
  { files: ["benchmarks/phone.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["static/**"],
    languageOptions: {
      globals: {
        ...globals.browser,
        ...Object.fromEntries(catalog.map((name) => [name, "readonly"])),
      },
    },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
