/* Linked into a program, to leave text on the stack where main will have its variables.
 *
 * The compiler fills an unset variable with the byte 0xFE, which is no letter and makes a very low number. That
 * suits a program that looks for a maximum, or counts letters past the end of a string. This text is the
 * opposite: it has a space, a digit, a capital consonant and a small vowel, and makes a very high int or float. */
#include <stdlib.h>

int __real_main(int, char **, char **);

__attribute__((noinline)) static void paint(void) {
    volatile char stack[1 << 16];
    for (size_t at = 0; at < sizeof stack; at++) stack[at] = " 7Be"[(size_t)&stack[at] % 4];
}

/* It exits without returning, so that a stray write of main's into this frame changes nothing. */
int __wrap_main(int words, char **arguments, char **variables) {
    paint();
    /* The top of paint's frame holds its counter and no text, so main's frame must start lower. */
    volatile char *gap = __builtin_alloca(256);
    *gap = 0;
    exit(__real_main(words, arguments, variables));
}
