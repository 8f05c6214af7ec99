// Run from the repository's root: web/node_modules/.bin/eslint -c web/eslint.config.js .
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  // Tiled names its tilesets .tsx too.
  { ignores: ["**/target/", "**/node_modules/", "**/tests/maps/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((rules) => ({ ...rules, files: ["**/*.ts", "**/*.tsx"] })),
  { files: ["crates/tickpath-render/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/tickpath-cli/**", "crates/tickpath-contest/**"], languageOptions: { sourceType: "script", globals: globals.node } },
  { files: ["web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
