"""The modules of a source tree, with the functions, classes and values that each defines."""

import ast

PACKAGES = ("accounts", "config", "games", "gatherings")


def defined_in(root):
    paths = sorted(path for package in PACKAGES for path in (root / package).rglob("*.py"))
    return {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): " ".join(
            name for name in _names(ast.parse(path.read_bytes())) if not name.startswith("_")
        )
        for path in paths
        if path.stem != "__main__"
    }


def _names(module):
    for node in module.body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                yield from (each.id for each in ast.walk(target) if _is_bound(each))


def _is_bound(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
