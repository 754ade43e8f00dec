#!/bin/sh
# Generates configure and Makefile.in in a clone. A release tarball already has them.
exec autoreconf --install "$(dirname "$0")"
