"""Decides whether a program does only what is the same in a forked interpreter as in a new one.

All that it imports, and every built-in and special name that it uses, must be listed here.
"""

from __future__ import annotations

import _ast as ast  # The `ast` module takes longer to import than ten cases take to run.
import builtins
import sys

# Of these, every public member that is not itself a module, less those in REFLECTIVE.
MODULES = """__future__ abc bisect cmath collections collections.abc copy dataclasses decimal enum
    fractions functools heapq itertools json math operator random re statistics string textwrap typing
    unicodedata"""
# Of these modules, only the members that are listed. None reads the clock.
MEMBERS = {
    "os": "linesep name sep system",
    "platform": "system",
    "sys": """argv exit float_info maxsize platform set_int_max_str_digits setrecursionlimit stderr
        stdin stdout""",
    "time": "sleep",
}
# Besides the exceptions.
BUILTINS = """NotImplemented abs all any ascii bin bool bytearray bytes callable chr classmethod
    complex dict divmod enumerate exit filter float format frozenset input int isinstance issubclass
    iter len list map max min next object oct hex ord pow print property quit range repr reversed round
    set slice sorted staticmethod str sum super tuple type zip"""
SPECIAL = """abs add and bool call class contains delitem doc enter eq exit file float floordiv format
    ge getitem gt hash iadd imul init int isub iter le len lt main mod mul name ne neg next or
    post_init pow radd repr reversed rmul rsub setitem slots str sub truediv"""
# These lead to frames, or turn a text into an attribute or into code.
REFLECTIVE = """Formatter ForwardRef ag_frame attrgetter cr_frame evaluate_forward_ref gi_code gi_frame
    get_type_hints global_enum make_dataclass methodcaller singledispatch singledispatchmethod
    update_wrapper"""

ALLOWED_BUILTINS = frozenset(BUILTINS.split())
ALLOWED_SPECIAL = frozenset(f"__{name}__" for name in SPECIAL.split())
REFUSED = frozenset(REFLECTIVE.split())


class Unfit(Exception):
    """The program must start cold. The text completes "it ..."."""


def walk(root: ast.AST) -> list[ast.AST]:
    nodes = [root]
    at = 0
    while at < len(nodes):
        for value in vars(nodes[at]).values():
            if isinstance(value, list):
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
        at += 1
    return nodes


def parse(source: bytes, path: str) -> list[ast.AST]:
    try:
        return walk(compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True))
    except (SyntaxError, ValueError):
        raise Unfit("has a module that does not compile") from None


def top_of(module: str) -> str:
    return module.partition(".")[0]


def screen(source: bytes, path: str, neighbours: dict[str, list[str]]) -> set[str]:
    """Imports the library's modules that the program does, and gives their names.

    The `neighbours` that it imports are screened with it, as if all were one file.
    """
    nodes = parse(source, path)
    own: dict[str, list[str]] = {}
    # The list grows as it is read.
    for node in nodes:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        for name in map(top_of, names):
            if name in neighbours and name not in own:
                own[name] = neighbours[name]
                for other in own[name]:
                    with open(other, "rb") as file:
                        nodes.extend(parse(file.read(), other))
    imported = check_imports(nodes, own)
    for node in nodes:
        check_node(node)
    check_sets(nodes)
    return imported


def load(module: str) -> str:
    if module not in MEMBERS and module not in MODULES.split():
        raise Unfit(f"imports {module}")
    __import__(module)
    return module


def check_member(module: str, name: str) -> None:
    if module in MEMBERS:
        is_allowed = name in MEMBERS[module].split()
    else:
        is_module = isinstance(getattr(sys.modules[module], name, None), type(sys))
        is_allowed = not (is_module or name.startswith("_") or name in REFUSED)
    if not is_allowed:
        raise Unfit(f"uses {module}.{name}")


def check_imports(nodes: list[ast.AST], own: dict[str, list[str]]) -> set[str]:
    """A module's name may only be followed by one of its allowed members, which is only read."""
    imported: set[str] = set()
    bound: dict[str, set[str]] = {}
    taken_from_own: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if top_of(alias.name) in own:
                    continue
                imported.add(load(alias.name))
                module = alias.name if alias.asname else top_of(alias.name)
                bound.setdefault(alias.asname or module, set()).add(module)
        elif isinstance(node, ast.ImportFrom) and (node.level or top_of(node.module or "") in own):
            taken_from_own.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = load(node.module or "")
            imported.add(module)
            for alias in node.names:
                check_member(module, alias.name)
    followed: set[ast.AST] = set()
    # A node comes before those inside it.
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            for module in bound.get(node.value.id, ()):
                check_member(module, node.attr)
            if isinstance(node.ctx, ast.Load):
                followed.add(node.value)
        elif isinstance(node, ast.Name) and node.id in bound and node not in followed:
            raise Unfit(f"changes or passes on the module {node.id}")
        if own and isinstance(node, ast.Attribute) and getattr(node.value, "id", "") not in bound:
            taken_from_own.add(node.attr)
    # As in `utils.os.getcwd()`, where `utils` is the program's own.
    for name in sorted(taken_from_own & bound.keys()):
        raise Unfit(f"changes or passes on the module {name}")
    return imported


def check_name(name: str) -> None:
    is_special = name.startswith("__") and name.endswith("__") and name.strip("_")
    if name in REFUSED or (is_special and name not in ALLOWED_SPECIAL):
        raise Unfit(f"uses {name}")


def check_node(node: ast.AST) -> None:
    if isinstance(node, ast.Name):
        check_name(node.id)
        value = getattr(builtins, node.id, None)
        is_error = isinstance(value, type) and issubclass(value, BaseException)
        is_listed = node.id in ALLOWED_BUILTINS or node.id in ALLOWED_SPECIAL
        if value is not None and not (is_error or is_listed):
            raise Unfit(f"uses {node.id}")
    elif isinstance(node, ast.Attribute):
        check_name(node.attr)
    elif isinstance(node, ast.FunctionDef):
        check_name(node.name)
    elif isinstance(node, ast.keyword):
        check_name(node.arg or "")
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        # `format` and `type` take names from texts.
        for word in node.value.split("__")[1:-1]:
            if word.isascii() and word.isalpha() and word.islower():
                check_name(f"__{word}__")
    elif isinstance(node, ast.AsyncFunctionDef):
        raise Unfit("has a coroutine")
    elif type(node).__name__ in ("Try", "TryStar", "With") and any(
        isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in walk(node)
    ):
        raise Unfit("has a generator that may act as the interpreter ends")


def check_sets(nodes: list[ast.AST]) -> None:
    """The order of a set of objects or of functions follows their addresses."""

    def makes_a_set(node: ast.AST) -> bool:
        if isinstance(node, (ast.BinOp, ast.AugAssign)):
            calls = [side.func for side in vars(node).values() if isinstance(side, ast.Call)]
            return any(getattr(call, "attr", "") in ("keys", "items") for call in calls)
        is_named = isinstance(node, ast.Name) and node.id in ("set", "frozenset")
        return is_named or isinstance(node, (ast.Set, ast.SetComp))

    if not any(map(makes_a_set, nodes)):
        return
    makers = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    uses = {node.func for node in nodes if isinstance(node, ast.Call)}
    uses.update(node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "key")
    for node in nodes:
        is_a_value = node not in uses and (
            isinstance(node, ast.Lambda) or (isinstance(node, ast.Name) and node.id in makers)
        )
        is_bare = isinstance(node, ast.Name) and node.id == "object"
        if is_a_value or is_bare or isinstance(node, ast.ClassDef):
            raise Unfit("may keep objects in a set")
