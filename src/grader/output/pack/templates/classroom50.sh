#!/bin/sh
# Grades the current folder for autograder.py, and prints a row for each rule as JSON.
. ./prelude.sh

unpack cat "${0%/*}/grader.tar.gz"
check gradescope .
cat "$private/report"
