import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["public/**", "web/**"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["scripts/**", "*.js"], languageOptions: { globals: globals.node } },
  { files: ["core/js/**", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // Playwright reads a fixture's needs from its first parameter, even when it has none.
  { files: ["tests/browser/**"], rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
];
