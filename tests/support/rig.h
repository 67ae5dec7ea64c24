/* Included before a C program under test. Its first argument becomes every draw of rand(), and with
   a second it runs once for each script that it is sent, which is far quicker than starting anew. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int rig_draw;

int rand(void) { return rig_draw; }

/* A script ends in a zero byte. So does its transcript, after a + if the run ended well, or a -.
   Only the child of each run returns, and goes on to main. */
static void rig_serve(void) {
    static char script[1 << 14];
    for (;;) {
        size_t size = 0;
        do {
            ssize_t more = read(0, script + size, sizeof script - size);
            if (more <= 0) _exit(0);
            size += (size_t)more;
        } while (script[size - 1] != 0);

        int input[2], status;
        if (pipe(input) != 0 || write(input[1], script, size - 1) < 0) _exit(1);
        close(input[1]);
        if (fork() == 0) {
            struct rlimit one_second = {1, 1};
            setrlimit(RLIMIT_CPU, &one_second);
            dup2(input[0], 0);
            return;
        }
        close(input[0]);
        if (wait(&status) < 0 || write(1, status == 0 ? "+" : "-", 2) < 0) _exit(1);
    }
}

__attribute__((constructor)) static void rig_up(int count, char **arguments) {
    if (count > 1) rig_draw = atoi(arguments[1]);
    if (count > 2) rig_serve();
}
