"""Methods of one's own: `register`, and the plugin files that hold them.

Only a program or the command line leads here. A project, a lesson or a link names a method, and never its code.
"""

import hashlib
import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from taco_lib.core.errors import InputError
from taco_lib.core.method import Method
from taco_lib.methods import METHODS

Kind = TypeVar("Kind", bound=type[Method])

_BUILT_IN = frozenset(METHODS)
_PACKAGE = Path(__file__).parents[1]
_PLUGIN = "taco_plugin_"
_plugins: dict[Path, bytes] = {}


def register(kind: Kind) -> Kind:
    """Offer a subclass of `Method` by its `name`, wherever a method is chosen. It can be used as a decorator.

    The class is made a frozen dataclass if it is not one. Registering one of your own names again replaces it.
    """
    if not (isinstance(kind, type) and issubclass(kind, Method)):
        raise InputError(f"register takes a subclass of Method, not {kind!r}. Pass the class, without calling it.")
    name, who = getattr(kind, "name", None), kind.__name__
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.+-]*", name):
        raise InputError(f'{who} needs a name of one word, for --method and project files. Add name = "mine" to it.')
    if name in _BUILT_IN:
        raise InputError(f"{who} has the name {name!r}, which is a built-in method's. Give it a `name` of its own.")
    if inspect.isabstract(kind):
        raise InputError(f"{who} lacks {' and '.join(sorted(kind.__abstractmethods__))}. Define what it lacks.")
    if "__dataclass_fields__" not in vars(kind):
        dataclass(frozen=True)(kind)
    for entry in fields(kind):
        if "label" not in entry.metadata or entry.name == "name":
            raise InputError(f"{who}'s field {entry.name} is no parameter. Use parameter(...), or drop its annotation.")
    if "title" not in vars(kind):
        kind.title = name
    for text in ("summary", "citation", "equation"):
        setattr(kind, text, getattr(kind, text, ""))
    kind()  # Its defaults must be legal.
    METHODS[name], kind._digest = kind, _source_digest(kind)
    return kind


def load_plugin(path: str | Path, source: bytes | None = None) -> None:
    """Run a Python file once. If it registers nothing itself, the named methods that it defines are registered."""
    file, before = Path(path).resolve(), dict(METHODS)
    if file in _plugins:
        return
    try:
        source = file.read_bytes() if source is None else source
    except OSError as error:
        raise InputError(f"The plugin {path} cannot be read: {error.strerror}. Name a Python file.") from None
    # Workers find a pickled class by this name. Unlike the file's own, it cannot be another module's too.
    module = ModuleType(_PLUGIN + hashlib.sha256(bytes(file)).hexdigest()[:12])
    module.__file__, sys.modules[module.__name__] = str(file), module
    sys.path.append(str(file.parent))  # for the modules beside it
    try:
        exec(compile(source, file, "exec"), vars(module))
        for kind in list(vars(module).values()) if before == METHODS else ():
            defined = isinstance(kind, type) and issubclass(kind, Method) and kind.__module__ == module.__name__
            if defined and "name" in vars(kind):
                register(kind)
    except Exception as error:
        raise InputError(f"The plugin {path} cannot be loaded. {fault(error)}") from error
    if before == METHODS:
        raise InputError(f"The plugin {path} has no method. Define a subclass of Taco or Method with its own `name`.")
    _plugins[file] = source


def fault(error: Exception) -> str:
    """An error in a user's code, with the last line of theirs that it passed through."""
    installed = (str(_PACKAGE), sys.prefix, sys.base_prefix, "<frozen")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(installed)]
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: {what}" if frames else what


def is_own(method: Method) -> bool:
    return "_digest" in vars(type(method))


def version_of(method: Method) -> str:
    """For a registered method, words that change with its code, so that a checkpoint gives no stale result."""
    return f" [{method.name} {method._digest}]" if is_own(method) else ""


def handover(by_name: bool) -> Callable[[], None]:
    """What another process must call to run the same methods: the plugins as they were read here.

    Any other class travels with each job that holds one. With `by_name` it goes ahead too, as a project may name it.
    """
    own = [kind for name, kind in METHODS.items() if name not in _BUILT_IN and not kind.__module__.startswith(_PLUGIN)]
    return partial(_adopt, dict(_plugins), own if by_name else [])


def _adopt(plugins: dict[Path, bytes], kinds: list[type[Method]]) -> None:
    for file, source in plugins.items():
        load_plugin(file, source)
    for kind in kinds:
        register(kind)


def _source_digest(kind: type[Method]) -> str:
    """Of the files, or a notebook's cells, in which the class's own functions are written."""
    written = [member for base in kind.__mro__ for name, member in vars(base).items() if name != "__repr__"]
    members = filter(inspect.isfunction, written)
    files = dict.fromkeys(member.__code__.co_filename for member in members)
    theirs = [file for file in files if not file.startswith((str(_PACKAGE), "<string>"))]
    for file in theirs:
        linecache.checkcache(file)
    return hashlib.sha256("".join(line for file in theirs for line in linecache.getlines(file)).encode()).hexdigest()[
        :12
    ]
