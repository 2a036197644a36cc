"""Builds a JupyterLite site with the game and the lessons, for any static host."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# What the game and the lessons need that Pyodide does not come with. The versions are those
# installed here, so that each widget's Python matches its JavaScript.
WHEELS = (
    "anywidget",
    "comm",
    "farama-notifications",
    "ipywidgets",
    "jupyterlab-widgets",
    "pettingzoo",
    "psygnal",
)
GYMNASIUM = "gymnasium==1.3.0"  # 1.4 imports `_multiprocessing`, which Pyodide lacks
SETTINGS = {
    "appName": "Dominoes",
    "exposeAppInBrowser": True,  # for the browser test
}


def build(site: Path, pyodide: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        (source / "files").mkdir()
        for notebook in (ROOT / "notebooks").glob("*.ipynb"):  # and not the solutions
            _copy_for_pyodide(notebook, source / "files")
        (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": SETTINGS}))
        if pyodide:
            shutil.copytree(pyodide, source / "static/pyodide")

        pins = [GYMNASIUM, *(f"{name}=={version(name)}" for name in WHEELS)]
        pure = "--platform", "any", "--only-binary", ":all:"
        _run("pip", "download", "--quiet", "--no-deps", *pure, "--dest", source / "pypi", *pins)
        _run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", source / "pypi", ROOT)
        _run(
            *("jupyterlite_core", "build", "--no-sourcemaps", "--lite-dir", source),
            *("--output-dir", source / "site"),
            f"--LiteBuildConfig.federated_extensions={HERE / 'extension'}",
            cwd=source,
        )
        shutil.copytree(source / "site", site, dirs_exist_ok=True)


def _copy_for_pyodide(path: Path, folder: Path) -> None:
    notebook = json.loads(path.read_bytes())
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook["metadata"]["kernelspec"] = kernel
    (folder / path.name).write_text(json.dumps(notebook, indent=1))


def _run(module: str, *arguments: str | Path, cwd: Path = ROOT) -> None:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{module} failed; it says why above.")


parser = argparse.ArgumentParser("python scripts/run.py lite", description=__doc__)
parser.add_argument(
    "--output", type=Path, default=Path("dist/lite"), help="from the project's folder"
)
parser.add_argument(
    "--pyodide",
    type=Path,
    help="an unpacked Pyodide release to put in the site, which otherwise loads it from a CDN",
)
options = parser.parse_args()
if options.pyodide and not (options.pyodide / "pyodide.mjs").is_file():
    parser.error(f"{options.pyodide.resolve()} is not a Pyodide release: it has no pyodide.mjs.")
if options.output.is_file():
    parser.error(f"{options.output.resolve()} is a file. --output must be a folder.")
print("Building the site.", flush=True)
build(options.output, options.pyodide)
print(
    f"Copy {options.output.resolve()} to any static host. To try it here, run\n"
    f'  python -m http.server --bind 127.0.0.1 --directory "{options.output.resolve()}"\n'
    "and open http://127.0.0.1:8000/lab/index.html?path=play.ipynb"
)
