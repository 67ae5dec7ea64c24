#!/bin/sh
# Grades the repository and sets the step's output. It fails only if there is no grade: failing the
# job for a wrong submission is up to report.py, in the next step.
. ./prelude.sh

unpack cat .github/cotejo/grader.tar.gz
check github .
printf 'result=%s\n' "$(cat "$private/report")" >>"$GITHUB_OUTPUT" && exit 0
no_grade 'cotejo: cannot write to GITHUB_OUTPUT'
