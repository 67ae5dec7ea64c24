/* The fixed part of the driver for C and C++. It is added to the end of a student's file, whose names and macros are
   not known: so every name here has a prefix, and only stdio.h is included. */
#include <stdio.h>
#undef int

/* An array has so many bytes to spare, for a function that adds to it. They hold a large number. */
#define COTEJO_SPARE 4096

static long double cotejo_number(void) {
    long double cotejo_read = 0;
    return scanf("%Lf", &cotejo_read) == 1 ? cotejo_read : 0;
}

static void *cotejo_room(unsigned long cotejo_size) {
    static void *volatile cotejo_blocks[1 << 16];
    static unsigned long cotejo_count;
    void *cotejo_block = __builtin_malloc(cotejo_size + COTEJO_SPARE);
    /* Each stays in reach, so that none counts as the student's leak. */
    cotejo_blocks[cotejo_count++ % (1 << 16)] = cotejo_block;
    return __builtin_memset(cotejo_block, 0x4B, cotejo_size + COTEJO_SPARE);
}

/* Reads a text into an array of this size, or into a new one if there is none. */
static char *cotejo_text(char *cotejo_into, unsigned long cotejo_size) {
    unsigned long cotejo_length = (unsigned long)cotejo_number(), cotejo_at;
    if (!cotejo_into) cotejo_into = (char *)cotejo_room(cotejo_size = cotejo_length + 1);
    for (cotejo_at = 0; cotejo_at < cotejo_length; cotejo_at++) {
        char cotejo_byte = (char)(int)cotejo_number();
        if (cotejo_at < cotejo_size) cotejo_into[cotejo_at] = cotejo_byte;
    }
    cotejo_into[cotejo_length < cotejo_size ? cotejo_length : cotejo_size - 1] = 0;
    return cotejo_into;
}

static void cotejo_show_text(const char *cotejo_shown) {
    if (!cotejo_shown) {
        printf("None");
        return;
    }
    putchar('"');
    for (; *cotejo_shown; cotejo_shown++) {
        unsigned char cotejo_byte = (unsigned char)*cotejo_shown;
        printf(cotejo_byte < ' ' || cotejo_byte == '"' || cotejo_byte == '\\' ? "\\x%02x" : "%c", cotejo_byte);
    }
    putchar('"');
}

/* Prints the mark that comes before a result. Returns 0 if the function has read input, which is then the result. */
static int cotejo_mark(void) {
    int cotejo_is_unread = getchar() == '1';
    printf(cotejo_is_unread ? "\n\036" : "\n\036asks");
    return cotejo_is_unread;
}

#ifdef __cplusplus
/* Converts to any pointer, as `void *` does in C, so that a table suits a parameter with `const` in it. */
struct cotejo_pointer {
    void *cotejo_address;
    template <class CotejoType> operator CotejoType *() { return (CotejoType *)cotejo_address; }
};
#define COTEJO_TABLE(table) cotejo_pointer{table}
#define COTEJO_AUTO auto
#else
#define COTEJO_TABLE(table) (void *)table
#define COTEJO_AUTO __auto_type
#endif

static void cotejo_call(int cotejo_function);

int main(void) {
    int cotejo_function;
    while (scanf("%d", &cotejo_function) == 1) {
#ifdef __cplusplus
        try {
            cotejo_call(cotejo_function);
        } catch (...) {
            if (cotejo_mark()) printf("raises exception");
        }
#else
        cotejo_call(cotejo_function);
#endif
        putchar('\037');
    }
    return 0;
}
