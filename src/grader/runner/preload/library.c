/* Loaded into a program before its own libraries, to stand in for a few of their functions.
   mod.rs says when, and what for. It is linked against no C library, so that it works with any. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* Declares `real`: the function that this one stands in for. */
#define REAL(name)                     \
    static __typeof__(name) *real;     \
    if (!real) real = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

static int is_seeded, moves_clock, knows_its_id, spares_shells, is_a_server, is_inherited;
static uint64_t seed, drawn;
static pid_t first_process;
static char folder[2048];

static void take_orders(void);

/* ---- Chance ---- */

/* Null in any program but Python. */
extern int Py_IsInitialized(void) __attribute__((weak));

static pid_t own_id(void) { return syscall(SYS_getpid); }

/* A program that asks for its id may make its seed of it. */
pid_t getpid(void) {
    knows_its_id = 1;
    return own_id();
}

/* SplitMix64. A forked child gets real chance, or all children would draw alike. */
static int draw(void *into, size_t size) {
    /* A server's fork finds the orders of its case in the environment. */
    if (is_a_server && getenv("COTEJO_PRELOAD")) take_orders();
    if (!is_seeded || own_id() != first_process) return 0;
    for (size_t at = 0; at < size; at++) {
        uint64_t z = seed + ++drawn * 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        ((unsigned char *)into)[at] = z >> 56;
    }
    /* What Python draws as it starts depends on its version, and is not drawn again in a warm start. */
    if (Py_IsInitialized && !Py_IsInitialized()) drawn = 0;
    return 1;
}

ssize_t getrandom(void *into, size_t size, unsigned flags) {
    return syscall(SYS_getrandom, into, size, flags);
}

/* A program built for an old C library, as conda's Python is, asks for getrandom by its number. */
long syscall(long number, ...) {
    REAL(syscall);
    long words[6];
    va_list more;
    va_start(more, number);
    for (int at = 0; at < 6; at++) words[at] = va_arg(more, long);
    va_end(more);
    if (number == SYS_getrandom && draw((void *)words[0], words[1])) return words[1];
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

/* std::random_device::_M_getval() */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    REAL(_ZNSt13random_device9_M_getvalEv);
    unsigned value;
    return draw(&value, sizeof value) ? value : real(device);
}

/* ---- The clock ---- */

#define SECOND INT64_C(1000000000)
#define HOUR 3600
#define DAY (24 * HOUR)

/* The first second that the program saw. */
static uint32_t first_second;

/* A clock's first reading is decided by the seed, and it runs on from there. It starts early in a
   second and before the day's last hour, so that neither turns during a short run. */
int clock_gettime(clockid_t clock, struct timespec *now) {
    REAL(clock_gettime);
    static int64_t shifts[2];
    int failed = real(clock, now), is_calendar = clock == CLOCK_REALTIME;
    if (failed || !(is_calendar || clock == CLOCK_MONOTONIC)) return failed;
    if (moves_clock) {
        int64_t reading = now->tv_sec * SECOND + now->tv_nsec, *shift = &shifts[is_calendar];
        int64_t midnight = is_calendar ? now->tv_sec / DAY * DAY : 0;
        int64_t start = (midnight + seed % (DAY - HOUR)) * SECOND + (seed >> 32) % (SECOND / 10);
        if (!*shift) __sync_bool_compare_and_swap(shift, 0, start - reading);
        now->tv_sec = (reading + *shift) / SECOND;
        now->tv_nsec = (reading + *shift) % SECOND;
    }
    if (is_calendar && !first_second) first_second = now->tv_sec;
    return 0;
}

time_t time(time_t *into) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return into ? *into = now.tv_sec : now.tv_sec;
}

int timespec_get(struct timespec *now, int base) {
    REAL(timespec_get);
    return base == TIME_UTC ? clock_gettime(CLOCK_REALTIME, now), base : real(now, base);
}

/* Under another name in C, because libraries disagree on its type. */
int time_of_day(struct timeval *into, int zone[2]) __asm__("gettimeofday");
int time_of_day(struct timeval *into, int zone[2]) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (into) *into = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    if (zone) zone[0] = zone[1] = 0;
    return 0;
}

/* Takes the date and the process id out of a seed that is made of them. Any other is the program's. */
static long chosen(long given) {
    uint32_t low = given, now = first_second, id = first_process;
    /* A seed that is stored with a case may be small, and must still make a difference. */
    uint32_t own = seed >> 16 ? seed >> 16 : seed;
    if (!is_seeded) return given;
    /* An id is a small number, which a program that never asks for its own may have chosen. */
    if (knows_its_id && low == id) return own;
    /* Before the window of the clock, inside which a small id would land and stay in the seed. */
    if (now && knows_its_id && (low == (now ^ id) || low == now + id || low == now * id)) return own;
    return now && low - now < HOUR ? own + (low - now) : given;
}

void srand(unsigned given) { REAL(srand); real(chosen(given)); }
void srandom(unsigned given) { REAL(srandom); real(chosen(given)); }
void srand48(long given) { REAL(srand48); real(chosen(given)); }

/* ---- Shells ---- */

/* Whether a command only clears the screen or holds it, in one system's words or another's. */
static int is_for_the_screen(const char *command) {
    for (;;) {
        command += strspn(command, " |&;@");
        size_t size = strcspn(command, " |&;@");
        if (size == 0) return 1;
        int is_known = size == 3 ? !strncasecmp(command, "cls", 3)
            : size == 5 && (!strncasecmp(command, "clear", 5) || !strncasecmp(command, "pause", 5));
        if (!is_known) return 0;
        command += size;
    }
}

/* Such a command prints nothing here, but for a complaint, so it is run only the first time. */
int system(const char *command) {
    REAL(system);
    static struct { char command[32]; int status; } known[4];
    const char *terminal = getenv("TERM");
    int is_dumb = terminal && !strcmp(terminal, "dumb");
    if (spares_shells && is_dumb && command && is_for_the_screen(command)) {
        for (int at = 0; at < 4 && *command && strlen(command) < sizeof known->command; at++) {
            if (!*known[at].command) {
                known[at].status = real(command);
                strcpy(known[at].command, command);
            }
            if (!strcmp(known[at].command, command)) return known[at].status;
        }
    }
    return real(command);
}

/* ---- Named semaphores: in the case's folder, since all programs would share /dev/shm ---- */

static const char *place(char path[4096], const char *name) {
    snprintf(path, 4096, "%s/.semaphore-%s", folder, name + strspn(name, "/"));
    return path;
}

static sem_t *map_semaphore(int file) {
    if (file < 0) return SEM_FAILED;
    void *shared = ftruncate(file, sizeof(sem_t)) ? MAP_FAILED
        : mmap(NULL, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return shared == MAP_FAILED ? SEM_FAILED : shared;
}

/* A new one gets its name only when it is ready. */
sem_t *sem_open(const char *name, int flags, ...) {
    char path[4096], draft[4096];
    place(path, name);
    if (flags & O_CREAT) {
        va_list more;
        va_start(more, flags);
        (void)va_arg(more, mode_t);
        unsigned value = va_arg(more, unsigned);
        va_end(more);
        snprintf(draft, sizeof draft, "%s/.draft-%ld", folder, syscall(SYS_gettid));
        sem_t *made = map_semaphore(open(draft, O_RDWR | O_CREAT | O_TRUNC, 0600));
        int failed = made == SEM_FAILED || sem_init(made, 1, value) || link(draft, path), cause = errno;
        unlink(draft);
        if (!failed) return made;
        if (made != SEM_FAILED) munmap(made, sizeof *made);
        errno = cause;
        if (cause != EEXIST || flags & O_EXCL) return SEM_FAILED;
    }
    return map_semaphore(open(path, O_RDWR));
}

int sem_close(sem_t *semaphore) { return munmap(semaphore, sizeof *semaphore); }

int sem_unlink(const char *name) {
    char path[4096];
    return unlink(place(path, name));
}

/* ---- The stack ---- */

static uintptr_t stack_end;

/* Dies of SIGSTKFLT if the first thread's stack pointer has reached the end of its stack. */
static void on_fault(int number, siginfo_t *details, void *context) {
    (void)details;
    const uintptr_t arguments = 1 << 16, largest_frame = (uintptr_t)-1 >> 24;
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
#if defined __x86_64__
    uintptr_t pointer = registers->gregs[REG_RSP];
#elif defined __aarch64__
    uintptr_t pointer = registers->sp;
#else
    uintptr_t pointer = (uintptr_t)details->si_addr;
#endif
    int is_first = syscall(SYS_gettid) == first_process;
    raise(is_first && stack_end + arguments - pointer < largest_frame ? SIGSTKFLT : number);
}

static void watch_the_stack(void) {
    static char room[1 << 16];
    struct rlimit size;
    getrlimit(RLIMIT_STACK, &size);
    stack_end = (uintptr_t)&size - size.rlim_cur;
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
}

/* ---- Python ---- */

/* Puts this library's folder first in PYTHONPATH, whoever set that, for the sitecustomize.py in it. */
static void customize_python(void) {
    const char *library = getenv("LD_PRELOAD"), *others = getenv("PYTHONPATH");
    const char *name = library ? strrchr(library, '/') : NULL;
    char *path;
    if (!name) return;
    if (asprintf(&path, "%.*s%s%s", (int)(name - library), library, others ? ":" : "", others ? others : "") < 0) return;
    setenv("PYTHONPATH", path, 1);
    free(path);
}

/* ---- The orders: capital letters, and the seed in decimal ---- */

static void take_orders(void) {
    seed = drawn = 0;
    for (const char *orders = getenv("COTEJO_PRELOAD"); orders && *orders; orders++) {
        if (*orders >= '0' && *orders <= '9') is_seeded = 1, seed = seed * 10 + (*orders - '0');
        if (*orders == 'C') moves_clock = 1;
        if (*orders == 'F') is_a_server = 1;
        if (*orders == 'I') is_inherited = 1;
        if (*orders == 'S') spares_shells = 1;
        if (*orders == 'W') watch_the_stack();
        if (*orders == 'Y') customize_python();
    }
    first_process = own_id();
    if (!is_inherited) unsetenv("COTEJO_PRELOAD");
}

__attribute__((constructor)) static void begin(void) {
    const char *home = getenv("HOME");
    take_orders();
    /* Finds the real function now: a signal handler may be its first caller, and must not. */
    syscall(SYS_gettid);
    snprintf(folder, sizeof folder, "%s", home ? home : ".");
    /* What the program starts has not been looked at, and might not bear this library. */
    if (!is_inherited) unsetenv("LD_PRELOAD");
}
