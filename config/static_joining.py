"""Joins a script or a stylesheet with all that it imports, so that a browser asks for one file.

A browser fetches six files at a time, and the table's script alone is some fifty modules. This
reads only the plain forms of `import` and `export` that our scripts use, and refuses the others.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

Read = Callable[[str], str]
"""Gives the text of a static file, without comments."""

_STYLE_IMPORT = re.compile(r'^@import "((?:\.\./\w+/)?[\w-]+\.css)";$', re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|\bimport\(.*", re.MULTILINE)


def join_styles(name: str, read: Read) -> str:
    """Takes in files of this folder or one beside it, from where `../site/x.svg` is the same."""
    return _STYLE_IMPORT.sub(lambda line: join_styles(_beside(name, line[1]), read), read(name))


def join_scripts(name: str, read: Read) -> str:
    """Each module becomes a function that runs once, after those that it imports."""
    imports: dict[str, list[str]] = {}
    waiting = [name]
    while waiting:
        module = waiting.pop()
        if module not in imports:
            imports[module] = [_beside(module, path) for _, path in _IMPORT.findall(read(module))]
            waiting += imports[module]
    in_order = TopologicalSorter(imports).static_order()  # It names the modules of any cycle.
    return "".join(_as_function(module, read(module), name) for module in in_order)


def _as_function(module: str, source: str, joined: str) -> str:
    def take_names(line: re.Match[str]) -> str:
        names = "".join((line[1] or "").replace(" as ", ":").split())
        return f"const {{{names}}}={_variable(_beside(module, line[2]))};"

    exported = ",".join(name for _, name in _EXPORT.findall(source))
    code = _EXPORT.sub(r"\1", _IMPORT.sub(take_names, source))
    if other := _OTHER_FORM.search(code):
        raise ValueError(f"{module} cannot be joined into {joined}, because of: {other[0]}")
    own_path = posixpath.relpath(module, posixpath.dirname(joined))
    code = code.replace("import.meta.url", f'new URL("{own_path}",import.meta.url).href')
    return f"const {_variable(module)}=(()=>{{\n{code}\nreturn {{{exported}}};}})();\n"


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _variable(module: str) -> str:
    return "$" + re.sub(r"\W", "_", module.removesuffix(".js"))
