"""Makes `multiprocessing` work in confinement, where there are no sockets and no /dev/shm.

Python runs this file as it starts, because `library.c` puts its folder first in PYTHONPATH. That happens
for every case, so it imports nothing new until the program asks for `multiprocessing`.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


def adapt_start_methods(context: "Any") -> None:
    """A fork server, the default since Python 3.14, listens on a socket."""
    methods = context._concrete_contexts
    context._default_context._default_context = methods["fork"]
    methods["forkserver"] = methods["spawn"]


def adapt_spawning(util: "Any") -> None:
    """A spawned worker needs the preloaded library too, to find its parent's semaphores."""
    spawn = util.spawnv_passfds

    def spawn_with_library(*arguments: object) -> object:
        os.putenv("LD_PRELOAD", os.path.join(HERE, "preload.so"))
        os.putenv("COTEJO_PRELOAD", "Y")
        try:
            return spawn(*arguments)
        finally:
            os.unsetenv("LD_PRELOAD")
            os.unsetenv("COTEJO_PRELOAD")

    util.spawnv_passfds = spawn_with_library


def adapt_shared_values(heap: "Any") -> None:
    """Without /dev/shm as a candidate, a `Value` or an `Array` lives in TMPDIR."""
    heap.Arena._dir_candidates = []


ADAPTERS = {
    "multiprocessing.context": adapt_start_methods,
    "multiprocessing.heap": adapt_shared_values,
    "multiprocessing.util": adapt_spawning,
}


class Finder:
    """Adapts each module in ADAPTERS as soon as it has been imported."""

    def find_spec(self, name: str, path: "Any", target: object = None) -> "ModuleSpec | None":
        if name not in ADAPTERS:
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_adapt(module: object) -> None:
            execute(module)
            try:
                ADAPTERS[name](module)
            except AttributeError:
                pass  # These are private names, which another Python may lack.

        spec.loader.exec_module = execute_and_adapt
        found: ModuleSpec = spec
        return found


def step_aside() -> None:
    """Restores the module path, and runs the installation's own `sitecustomize` if it has one."""
    sys.path.remove(HERE)
    _, has_others, others = os.environ.pop("PYTHONPATH").partition(":")
    if has_others:
        os.environ["PYTHONPATH"] = others
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = own


sys.meta_path.insert(0, Finder())
step_aside()
