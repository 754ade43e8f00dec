#!/bin/sh
# Usage: embed.sh PAGE STYLE SCRIPT...
# Prints a C file that holds the page, with its style sheet and scripts inline.
set -eu

page=$1
style=$2
shift 2

# The modules are joined into one, which has no use for their imports.
assemble() {
    sed '/viewer-style/,$d' "$page"
    echo '<style>'
    cat "$style"
    echo '</style>'
    sed '1,/viewer-style/d; /viewer-script/,$d' "$page"
    echo '<script type="module">'
    awk '/^import / { inside = 1 } !inside { print } /;$/ { inside = 0 }' "$@"
    echo '</script>'
    sed '1,/viewer-script/d' "$page"
}

text=$(assemble "$@")
echo 'const unsigned char lp_page_template[] = {'
printf '%s\n' "$text" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
