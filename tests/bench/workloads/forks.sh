#!/bin/bash
# Starts many short processes, as a configure script does.
for file in /usr/include/a*.h /usr/include/e*.h; do
    name=$(basename "$file")
    # shellcheck disable=SC2002 # The pipe's extra process is part of the workload.
    lines=$(cat "$file" | wc -l)
    echo "$name $lines"
done
while read -r _; do :; done < <(cat /usr/include/stdio.h)
