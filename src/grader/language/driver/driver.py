def _cotejo_driver() -> None:
    """Reads calls, makes them and prints their results. This text is added to the end of a student's file."""
    import sys

    # The student may have given any of these names another meaning.
    from builtins import (  # noqa: UP029
        BaseException,
        TypeError,
        bool,
        bytes,
        callable,
        complex,
        dict,
        enumerate,
        eval,
        float,
        frozenset,
        getattr,
        globals,
        hasattr,
        int,
        isinstance,
        list,
        range,
        repr,
        set,
        str,
        tuple,
        type,
    )

    def literal(value: object, depth: int = 0) -> str:
        if depth > 20:
            return "<endless>"
        if value is None or isinstance(value, (bool, bytes, complex)):
            return repr(value)
        for plain in (int, float, str):
            if isinstance(value, plain):
                return repr(plain(value))
        if isinstance(value, dict):
            pairs = [literal(key, depth + 1) + ":" + literal(value[key], depth + 1) for key in value]
            return "{" + ",".join(pairs) + "}"
        if isinstance(value, (list, tuple, set, frozenset)):
            items = "".join([literal(item, depth + 1) + "," for item in value])
            if isinstance(value, (set, frozenset)):
                return "{" + items + "}" if items else "set()"
            return "[" + items + "]" if isinstance(value, list) else "(" + items + ")"
        if hasattr(value, "__float__"):
            return repr(value.__float__())
        return "<" + type(value).__name__ + ">"

    def result(name: str, arguments: "list[object]") -> str:
        function = globals().get(name)
        folder = __file__.rpartition("/")[0]
        for module in list(globals().values()):
            if isinstance(module, type(sys)) and (getattr(module, "__file__", "") or "").startswith(folder):
                function = function or getattr(module, name, None)
        if not callable(function):
            return "missing"
        try:
            value = function(*arguments)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:
                return "takes"
            raise
        # Since 3.11 Python refuses to write a very long integer. That limit is for the function, and not for its result.
        most_digits = getattr(sys, "get_int_max_str_digits", int)()
        set_most_digits = getattr(sys, "set_int_max_str_digits", int)
        set_most_digits(0)
        lines = [f"\nargument {place}: {literal(argument)}" for place, argument in enumerate(arguments, 1)]
        said = literal(value) + "".join(lines)
        set_most_digits(most_digits)
        return said

    def report(kind: "type[BaseException]", error: BaseException, calls: object) -> None:
        """Reports an uncaught error without the three calls that are the driver's."""
        own = error.__traceback__
        for _ in range(3):
            own = own and (own.tb_next or own)
        sys.__excepthook__(kind, error.with_traceback(own), own)

    stdin, stdout, sys.excepthook = sys.stdin, sys.stdout, report
    # The grader has parsed each call and written it again, so it holds nothing but literals.
    constants = {"__builtins__": {}, "inf": float("inf"), "nan": float("nan"), "set": set}
    line = stdin.readline()
    while line:
        name, _, rest = line.rstrip().partition("(")
        arguments = eval("[" + rest[:-1] + "]", constants)
        said = ""
        try:
            said = result(name, arguments)
        finally:
            # `exit()` closes it.
            if not stdin.closed and stdin.readline() != "1\n":
                said = "asks"
            if said:
                stdout.write("\n\x1e" + said + "\x1f")
        line = "" if stdin.closed else stdin.readline()


_cotejo_driver()
