#!/bin/sh
# sh probar.sh FILE: grades your program on the visible cases. Exits with 0 if it passes, 1 if it fails,
# and 2 if it could not be graded.
. ./prelude.sh
apology=@APOLOGY@

refuse() {
    printf '%s\n' "$*" >&2
    exit 2
}

case $#:${1-} in
1:-h | 1:--help) printf '%s\n' @USAGE@ && exit 0 ;;
1:/*) submission=$1 ;;
1:?*) submission=./$1 ;;
*) refuse @USAGE@ ;;
esac
[ -e "$submission" ] || refuse @MISSING@ "$1"

# The grader in the archive is for one kind of machine. Any other needs the same version installed.
if [ "$(uname -sm)" != 'Linux @SYSTEM@' ]; then
    installed=$(command -v cotejo)
    [ "$("${installed:-false}" --version)" = 'cotejo @VERSION@' ] || refuse @INSTALL@
fi

case $0 in
/*) archive=${0%/*}/grader.tar.gz ;;
*) archive=$(dirname "./$0")/grader.tar.gz ;;
esac
[ -f "$archive" ] || refuse @INCOMPLETE@
unpack cat "$archive"
check text "$submission"
cat "$private/report"
more=@MORE@
[ -z "$more" ] || printf '\n%s\n' "$more"
exit "$status"
