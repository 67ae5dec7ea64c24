#!/bin/sh
# Grades the delivery in the current folder: exit 0 if it passes, 1 if it fails, 2 if it has no grade.
#
# Kwyjibo records a script that it has to kill as successful, and waits for every process that holds
# the script's output. So the work is done in the background, away from that output, beside a timer.
. ./prelude.sh

grade() {
    script=${0##*/}
    started=$(date +%s)
    # Where there is no Landlock, file modes keep a student's program from the cases in this script.
    chmod go= "./$script" 2>/dev/null
    unpack own_archive 2>/dev/null
    take_submission "$script"
    # After a slow start there is still time to report the faults that are found.
    left=$((patience - 1 - $(date +%s) + ${started:-0}))
    [ "$left" -gt "${deadline%.*}" ] || deadline=$((left > 0 ? left : 1))
    check text "$private/submission"
    # Kwyjibo keeps 10,000 characters, and reads none until the script ends.
    shortened "$private/report"
    exit "$status"
}

# Kwyjibo passes the output on in the encoding of its own locale, which this script inherits, and
# fails on a character that it lacks. Quoted lines keep their width, and their accents show as `?`.
for_the_locale() {
    case ${LC_ALL:-${LC_CTYPE:-$LANG}} in
    *[Uu][Tt][Ff]-8* | *[Uu][Tt][Ff]8*) cat ;;
    *)
        LC_ALL=C sed -e '/^ *│/!{
            s/á/a/g; s/é/e/g; s/í/i/g; s/ó/o/g; s/ú/u/g; s/ñ/n/g; s/¿//g; s/…/.../g
        }' -e 's/│/|/g; s/✗/x/g; s/⏎/$/g; s/·/_/g; s/«/"/g; s/»/"/g' |
            LC_ALL=C tr -d '\200-\277' | LC_ALL=C tr '\300-\377' '?'
        ;;
    esac
}

# Prints the status of the grading and then its text, or an empty line once it is too late.
race() {
    # For good: after a passing redirection the shell would keep a copy of what it replaced.
    exec </dev/null 2>/dev/null
    sleep "$patience" &
    timer=$!
    {
        text=$(grade 2>&1)
        status=$?
        text=$(printf '%s\n' "$text" | for_the_locale)
        kill -9 "$timer"
        [ -z "$text" ] || printf '%s\n%s\n' "$status" "$text"
    } &
    wait "$timer" && echo
}

# It starts no program, so that a machine that has stalled cannot hold it up.
announce() {
    read -r status
    case $status in
    0 | 1 | 2) ;;
    *) no_grade 'cotejo: the grading did not end in time, or was killed' ;;
    esac
    while IFS= read -r line; do
        case $line in
        'cotejo: warning: '*) printf '%s\n' "$line" >&2 ;;
        *) printf '%s\n' "$line" ;;
        esac
    done
    exit "$status"
}

# Seconds, out of Kwyjibo's 30.
patience=$((${deadline%.*} < 26 ? ${deadline%.*} + 4 : 29))
race | announce
exit
