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
      // embed.sh joins the modules into one, so a name must be the same in all of them.
      "no-restricted-syntax": ["error", "ImportDefaultSpecifier", "ImportNamespaceSpecifier"],
    },
  },
];
