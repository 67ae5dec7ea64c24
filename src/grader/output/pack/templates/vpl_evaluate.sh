#!/bin/sh
# Grades the submission now, while VPL still has this file, and leaves a vpl_execution that prints
# the result. With no grade it leaves none, since VPL would record an empty one.
. ./prelude.sh

# vpl_environment.sh also holds the names that the student chose, so it is read and never run.
setting() {
    LC_ALL=C sed -n "s/^\(export \)\{0,1\}$1=[\"']\{0,1\}\([-.0-9]*\).*/\2/p" vpl_environment.sh |
        head -n 1
}

rm -rf vpl_execution
VPL_GRADEMIN=${VPL_GRADEMIN:-$(setting VPL_GRADEMIN)}
VPL_GRADEMAX=${VPL_GRADEMAX:-$(setting VPL_GRADEMAX)}
# The jail's limit is for all processes together, and cannot be seen from inside.
COTEJO_MEMORY_BYTES=${VPL_MAXMEMORY:-$(setting VPL_MAXMEMORY)}
export VPL_GRADEMIN VPL_GRADEMAX COTEJO_MEMORY_BYTES

unpack own_archive
take_submission vpl_evaluate.sh vpl_evaluate.cases vpl_evaluate.cpp vpl_run.sh vpl_debug.sh \
    vpl_environment.sh common_script.sh
# An old execution server leaves a binary file, such as a zip, in base64.
for file in "$private"/submission/*.b64; do
    [ ! -f "$file" ] || [ -e "${file%.b64}" ] || { base64 -d "$file" >"${file%.b64}" && rm "$file"; }
done
check vpl "$private/submission"

# shellcheck disable=SC2016
printf '#!/bin/sh\nexec tail -n +3 "$0"\n' | cat - "$private/report" >"$private/vpl_execution" &&
    chmod 755 "$private/vpl_execution" &&
    mv -f "$private/vpl_execution" vpl_execution &&
    exit 0
no_grade 'cotejo: cannot write vpl_execution'
