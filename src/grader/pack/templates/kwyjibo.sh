#!/bin/sh
# Grades the delivery in the current folder: exit 0 if it passes, 1 if it fails, 2 if it has no grade.
. ./prelude.sh

script=${0##*/}
# Where there is no Landlock, file modes keep a student's program from the cases in this script.
chmod go= "./$script" 2>/dev/null
unpack own_archive
take_submission "$script"
check text "$private/submission"
# Kwyjibo keeps 10,000 characters, and reads none until the script ends.
shortened "$private/report"
exit "$status"
