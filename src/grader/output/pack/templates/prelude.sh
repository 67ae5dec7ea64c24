# shellcheck shell=sh
# Written by `cotejo pack`. To change the exercise or an option, pack it again.
#
# No command here may end the script with status 1, which means that the submission failed.

umask 022
deadline=@DEADLINE@
# A script may set this to a grader to use in place of the one in the archive.
installed=
# What a student reads when there is no grade, above the cause.
apology=@NO_GRADE@
trap 'exit 2' HUP INT PIPE TERM

no_grade() {
    printf '%s\n' "$apology" "$1"
    exit 2
}

# Prints the archive that follows this script's last command.
own_archive() {
    sed '1,/^#archive$/d' "$0" | base64 -d
}

# Unpacks what the command "$@" prints into $private, which only this user can enter. It goes in the
# first place that can be written and lets a program run, under a name that the grader skips.
unpack() {
    work=
    trap '[ -z "$work" ] || rm -rf "$work"' EXIT
    trap 'exit 2' HUP INT PIPE TERM
    for place in "${TMPDIR:-/tmp}" /tmp "$PWD"; do
        mkdir -m 711 "$place/.cotejo-$$" 2>/dev/null || continue
        work=$place/.cotejo-$$
        private=$work/private
        grader=${installed:-$private/cotejo}
        mkdir -m 700 "$private" &&
            "$@" | tar -xzf - -C "$private" &&
            "$grader" --version >/dev/null &&
            return
        rm -rf "$work"
    done
    no_grade 'cotejo: cannot unpack and start the grader in TMPDIR, /tmp or the current folder'
}

# Copies the current folder to $private/submission, but for the names given: they are the platform's.
take_submission() {
    mkdir "$private/submission" || no_grade 'cotejo: cannot copy the submission'
    for file in ./*; do
        for name; do
            [ "$file" != "./$name" ] || continue 2
        done
        [ ! -e "$file" ] || cp -RP "$file" "$private/submission" ||
            no_grade 'cotejo: cannot copy the submission'
    done
}

# Grades the folder $2 and writes $private/report in the format $1. Returns only with a grade, and
# then with the grader's status.
check() {
    TMPDIR=$work "$grader" check @ARGUMENTS@ \
        --deadline="$deadline" --format="$1" "$2" </dev/null >"$private/report" 2>"$private/errors"
    status=$?
    if [ "$status" -gt 1 ] || [ ! -s "$private/report" ]; then
        no_grade "$(shortened "$private/errors")"
    fi
    shortened "$private/errors" >&2
    return "$status"
}

# Prints the whole lines of a file that fit in 9,800 bytes, and a mark if that is not all.
shortened() {
    if [ "$(wc -c <"$1")" -le 9800 ]; then
        cat "$1"
    else
        head -c 9800 "$1" | LC_ALL=C sed '$d'
        echo '[…]'
    fi
}
