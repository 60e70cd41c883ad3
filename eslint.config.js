import js from "@eslint/js";
import globals from "globals";

const NODE_ONLY = ["client/js/stores/folder.js", "examples/**", "scripts/*.js", "tests/**/*.js"];

// These files of the web table are older than the lint. Any other is checked.
const EXEMPT = [
  "lib/{api,cards,dom,games}.js",
  "main.js",
  "screens/{disputes,game,home,new-table,rules,tutorial}.js",
  "table/chart.js",
].map((files) => `service/rummy_service/web/${files}`);

export default [
  { ignores: [".venv/", "service/rummy_service/web/vendor/", ...EXEMPT] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "max-len": ["error", 100],
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: NODE_ONLY, languageOptions: { globals: globals.nodeBuiltin } },
];
