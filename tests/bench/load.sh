#!/bin/sh
# Grades one class on an idle machine, and then twenty times with every core kept busy.
# Usage: load.sh COTEJO. It fails if any case's outcome or any score changes.
set -eu

cotejo=$1 solutions=$(dirname "$0")/../../fixtures/solutions/caliz
work=$(mktemp -d) burners=''
# shellcheck disable=SC2086 # one word for each process
trap 'kill $burners 2>/dev/null; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

mkdir "$work/class"
cp "$solutions/caliz.c" "$solutions"/wrong/starts-with-zeros.c "$solutions"/wrong/10-is-refused.c \
    "$solutions"/wrong/verdict-without-accents.c "$work/class"
echo 'int main(void) { for (;;) {} }' > "$work/class/spins.c"
printf '#include <unistd.h>\nint main(void) { sleep(60); }\n' > "$work/class/sleeps.c"
echo 'int main(' > "$work/class/broken.c"

# Tight limits leave load more chance to matter.
grade() {
    rm -rf "$work/out"
    "$cotejo" class caliz "$work/class" --out "$work/out" --cpu-seconds 0.2 --wall-seconds 0.5 > /dev/null
    cat "$work"/out/results/*.json | grep -e '"outcome":' -e '"score":'
}

grade > "$work/idle"
for _ in $(seq "$(nproc)"); do
    timeout 1800 sh -c 'while :; do :; done' &
    burners="$burners $!"
done
for round in $(seq 20); do
    grade | cmp - "$work/idle"
    echo "round $round: the same"
done
