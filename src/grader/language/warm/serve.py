"""Keeps an interpreter ready for the program that is its argument, and forks it for each case.

`mod.rs` has the protocol, and a case's orders are its random seed. Only the fork reads a case, so no
later one can find anything of it.
"""

from __future__ import annotations

import builtins
import gc
import os
import sys

from screening import Unfit, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

# SIGTERM. A fork ends so when it cannot tell how a new interpreter would have ended.
UNSURE = 15
# The line before the driver that the grader adds to a program, to call its functions.
DRIVER_MARK = b"\n# cotejo: the driver\n"
# The shell commands that a warm program may run. They only clear the screen, or are not found.
SCREEN_COMMANDS = ("", "clear", "cls", "pause")
DEPTH_PROBE = """
def descend(depth):
    try:
        return descend(depth + 1)
    except RecursionError:
        return depth
deepest = descend(2)
"""


def read(channel: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(channel, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def field(channel: int) -> bytes:
    return read(channel, int.from_bytes(read(channel, 4), "big"))


def take_chance_from(orders: bytes) -> None:
    """The preloaded library starts its draws afresh, as in a program that is given these orders."""
    os.putenv(b"COTEJO_PRELOAD", orders)


def is_chance_decided() -> bool:
    draws = set()
    for _ in range(2):
        take_chance_from(b"1")
        draws.add(os.urandom(8))
    return len(draws) == 1


def is_in_the_library(name: str) -> bool:
    """Call it before the program's folder is in `sys.path`."""
    if name in sys.modules or name in getattr(sys, "stdlib_module_names", ()):
        return True
    return any(finder.find_spec(name, None) for finder in sys.meta_path)


def find_neighbours(path: str) -> dict[str, list[str]]:
    """The program's own modules and packages, each with the paths of its sources."""
    try:
        entries = list(os.scandir(os.path.dirname(path)))
    except PermissionError:
        return {}
    neighbours: dict[str, list[str]] = {}
    for entry in entries:
        name = entry.name.partition(".")[0]
        is_module = entry.name.endswith((".py", ".pyc", ".so")) or entry.is_dir()
        if not is_module or entry.path == path or not name.isidentifier() or name == "__pycache__":
            continue
        files = [entry.path] if not entry.is_dir() else []
        for folder, _, names in os.walk(entry.path):
            if not folder.endswith("__pycache__"):
                files += [os.path.join(folder, name) for name in names]
        if is_in_the_library(name) or any(file.endswith((".pyc", ".so")) for file in files):
            raise Unfit(f"has other modules beside it, and {name} may not be what it seems")
        neighbours.setdefault(name, []).extend(file for file in files if file.endswith(".py"))
    return neighbours


def prepare(path: str, has_driver: bool) -> tuple[CodeType, bool]:
    """The program, and whether it can draw from `random`."""
    neighbours = find_neighbours(os.path.realpath(path))
    with open(path, "rb") as file:
        source = file.read()
    had_random = "random" in sys.modules
    own = source.rpartition(DRIVER_MARK)[0] if has_driver else source
    draws = not screen(own, path, neighbours).isdisjoint(("random", "statistics"))
    stem = os.path.splitext(os.path.basename(path))[0]
    if is_in_the_library(stem):
        raise Unfit("has the name of a module of the library")
    if draws and (had_random or not is_chance_decided()):
        raise Unfit("has chance that its case does not decide")
    if draws:
        __import__("random")
    return compile(source, path, "exec", dont_inherit=True), draws


def leave_own_frames_out() -> None:
    """Lets a program recurse exactly as deep as if it were the script. Call it beside `run`."""
    names: dict[str, int] = {}
    exec(compile(DEPTH_PROBE, "", "exec"), names)  # noqa: S102
    own = sys.getrecursionlimit() - names["deepest"]
    set_limit = sys.setrecursionlimit

    def set_the_programs_limit(limit: int, /) -> None:
        if not isinstance(limit, int) or not 100 <= limit < 2**31 - own:
            os.kill(os.getpid(), UNSURE)
        set_limit(limit + own)

    set_the_programs_limit(sys.getrecursionlimit())
    vars(sys)["setrecursionlimit"] = set_the_programs_limit


def guard_the_shell() -> None:
    """Leaves a case to a cold run if it starts any but the SCREEN_COMMANDS."""
    system = os.system

    def run_if_harmless(command: str) -> int:
        if not isinstance(command, str) or command.strip().lower() not in SCREEN_COMMANDS:
            os.kill(os.getpid(), UNSURE)
        return system(command)

    vars(os)["system"] = run_if_harmless


def receive(channel: int, draws: bool) -> None:
    """Gives this process the case's input and its chance, and no way to the grader."""
    orders, script = field(channel), field(channel)
    os.close(channel)
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    if os.write(writer, script) < len(script):
        raise BlockingIOError
    os.close(writer)
    os.dup2(reader, 0)
    os.close(reader)
    if draws:
        take_chance_from(orders)
        random = sys.modules["random"]
        random.setstate(random.Random().getstate())


def run(code: CodeType, module: ModuleType) -> None:
    """Returns only if the end is not a plain one."""
    status: object = 0
    try:
        exec(code, vars(module))  # noqa: S102
    except SystemExit as end:
        status = 0 if end.code is None else end.code
        if isinstance(status, str):
            print(status, file=sys.stderr)
            status = 1
    except (MemoryError, RecursionError):
        return
    except Exception as error:  # noqa: BLE001
        status = error
    if isinstance(status, Exception) and status.__traceback__:
        # The first frame is this function's.
        frames = status.__traceback__.tb_next
        sys.excepthook(type(status), status.with_traceback(frames), frames)
        status = 1
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    if isinstance(status, int) and 0 <= status < 256:
        os._exit(status)


def main(path: str, has_driver: bool) -> None:
    channel = os.dup(0)
    try:
        code, draws = prepare(path, has_driver)
    except Unfit as reason:
        os.write(channel, f"it {reason}\n".encode())
        return
    module = type(sys)("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules["cotejo"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    guard_the_shell()
    leave_own_frames_out()
    # A collection in a fork would copy every page that it looked at.
    gc.freeze()
    os.write(channel, b"ready\n")
    while read(channel, 1):
        if os.fork() == 0:
            try:
                receive(channel, draws)
                run(code, module)
            finally:
                os.kill(os.getpid(), UNSURE)
        _, end, usage = os.wait4(-1, 0)
        if os.WIFSIGNALED(end) and os.WTERMSIG(end) != UNSURE:
            return
        status = os.WEXITSTATUS(end) if os.WIFEXITED(end) else -1
        if status == 1 and sys.version_info >= (3, 13):
            # Each fork would import it to print its traceback.
            __import__("traceback")
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(channel, b"%d %d %d\n" % (status, microseconds, usage.ru_maxrss))


main(sys.argv[1], sys.argv[2] == "driver")
