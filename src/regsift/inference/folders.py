"""Finding a model's folder, and writing one whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regsift.errors import InputError
from regsift.files import scratch_beside, unwritable
from regsift.inference.manifest import MANIFEST

SHIPPED = Path(__file__).parent.parent / "weights"


def find_model(model: str | os.PathLike[str], shipped: tuple[str, ...]) -> Path:
    """The folder of one of the `shipped` names, or of a user's own model.

    A shipped name wins over a folder of that name in the working directory, which is `./name`.
    """
    if isinstance(model, str) and model in shipped:
        return SHIPPED / model
    if not Path(model, MANIFEST).is_file():
        raise InputError(
            model,
            f"there is no such model. Give {', '.join(shipped)} or a folder that `regsift train` wrote.",
        )
    return Path(model)


@contextmanager
def writing_model(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` if the block succeeds. Other files there are kept.

    Enter it before the training, so that a bad destination is refused at once.
    """
    scratch = scratch_beside(folder.absolute())
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / MANIFEST).is_file():
            raise InputError(
                folder, "the folder holds other files, and no model. Give a new or empty folder."
            )
        scratch.mkdir(parents=True)
        yield scratch
        folder.mkdir(exist_ok=True)
        # The manifest goes last: a folder without one is not taken for a model.
        for path in sorted(scratch.iterdir(), key=lambda path: path.name == MANIFEST):
            path.replace(folder / path.name)
    except OSError as error:
        raise unwritable(folder, error) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
