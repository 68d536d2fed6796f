"""Makes a build the release that ships in the package: `python -m lexigraph.pipeline.ship FOLDER`."""

import shutil
import sys
from pathlib import Path

from lexigraph.files.atomic import new_folder
from lexigraph.files.places import RELEASE
from lexigraph.lexicons.store import open_store

if __name__ == "__main__":
    build = open_store(Path(sys.argv[1]))
    with new_folder(RELEASE) as draft:
        shutil.copytree(build.folder, draft, dirs_exist_ok=True)
