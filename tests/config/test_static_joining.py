"""Scripts and styles that are served as one file do what their parts do."""

import shutil
import subprocess
from graphlib import CycleError

import pytest

from config.static_joining import join_scripts, join_styles

MODULES = {
    "page/main.js": """import "./first.js";
import {
  count,
  Counter as Tally,
} from "../parts/count.js";
import { later, where } from "./draw/deep.js";
const secret = "main";
console.log(count(), later.name, new Tally().secret, secret, where.split("/").slice(-3));
""",
    "page/first.js": 'console.log("first");\n',
    "page/draw/deep.js": """import { count } from "../../parts/count.js";
export const where = import.meta.url;
export async function later() {}
count();
""",
    "parts/count.js": """const secret = "count";
let calls = 0;
export function count() { return ++calls; }
export class Counter { secret = secret; }
""",
}


@pytest.mark.skipif(not shutil.which("node"), reason="Install Node.js")
def test_joined_modules_do_what_they_do_apart(tmp_path):
    joined = {"page/joined.js": join_scripts("page/main.js", MODULES.__getitem__)}
    for name, text in (MODULES | joined | {"package.json": '{"type": "module"}'}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    apart, together = (
        subprocess.check_output(["node", tmp_path / "page" / name], text=True)
        for name in ("main.js", "joined.js")
    )
    assert together == apart == "first\n2 later count main [ 'page', 'draw', 'deep.js' ]\n"


@pytest.mark.parametrize(
    "line", ["export let turn = 0;", "export default 1;", 'import * as all from "./b.js";']
)
def test_a_form_that_would_not_work_joined_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"a\.js cannot be joined") as refusal:
        join_scripts("a.js", lambda _: line)
    assert line in str(refusal.value)


def test_modules_that_import_each_other_are_refused():
    modules = {"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'}
    with pytest.raises(CycleError, match=r"b\.js"):
        join_scripts("a.js", modules.__getitem__)


def test_styles_are_joined_in_their_order():
    styles = {"css/all.css": '@import "b.css";\n@import "a.css";\ni {}', "css/a.css": "a {}"}
    styles["css/b.css"] = "b {}"
    assert join_styles("css/all.css", styles.__getitem__) == "b {}\na {}\ni {}"
