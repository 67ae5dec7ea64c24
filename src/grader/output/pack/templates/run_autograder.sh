#!/bin/sh
# Grades the submission. With no grade it leaves no results, which Gradescope shows as its own failure.
. ./prelude.sh

root=${AUTOGRADER_ROOT:-/autograder}
results=$root/results/results.json
rm -f "$results"
# Where there is no Landlock, file modes keep a student's program from the cases.
chmod go= "$root/source"
unpack cat "$root/source/grader.tar.gz"
check gradescope "$root/submission"
mkdir -p "$root/results" && mv -f "$private/report" "$results" && exit 0
no_grade "cotejo: cannot write $results"
