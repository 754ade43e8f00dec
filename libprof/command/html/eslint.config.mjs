/* SPDX-License-Identifier: GPL-2.0-or-later */
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // The type checker knows the browser's globals, and reports any other.
      "no-undef": "off",
      // embed.sh joins the modules into one, so an import must keep the name that it was exported
      // with.
      "no-restricted-syntax": ["error", "ImportDefaultSpecifier", "ImportNamespaceSpecifier"],
    },
  },
];
