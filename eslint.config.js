import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["taco_lib/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "tests/js/**"], languageOptions: { globals: globals.node } },
];
