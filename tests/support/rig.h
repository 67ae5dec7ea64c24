/* Included before a C program under test. It fixes the coin, and ends an endless loop. */
#include <stdlib.h>
#include <sys/resource.h>

static int rig_draw;

/* Every draw is the program's first argument. */
int rand(void) { return rig_draw; }

__attribute__((constructor)) static void rig_up(int count, char **arguments) {
    struct rlimit seconds = {1, 1};
    setrlimit(RLIMIT_CPU, &seconds);
    if (count > 1) rig_draw = atoi(arguments[1]);
}
