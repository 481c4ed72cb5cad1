"""Pictures are redrawn on arrival, so that no file of a user's, nor where a photograph was taken, is ever served."""

import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from io import SEEK_END
from typing import BinaryIO

from domain.core.engine import Code, Refusal
from services.log import log
from services.runtime import shrinking
from services.runtime.shrinking import MOST_PIXELS

ONE_AT_A_TIME = ThreadPoolExecutor(1, "portraits")
"""Pictures are redrawn in turn, so memory does not grow with how many arrive."""
LARGEST_FILE = 15_000_000
LONGEST_SECONDS = 60
TOO_LARGE = f"A picture takes at most {LARGEST_FILE // 1_000_000} MB and {MOST_PIXELS // 1_000_000} megapixels."


def redrawn(file: BinaryIO) -> bytes:
    if file.seek(0, SEEK_END) > LARGEST_FILE:
        raise Refusal(TOO_LARGE, code=Code.LIMIT)
    program = [sys.executable, "-P", "-m", shrinking.__name__]
    try:
        with tempfile.TemporaryFile() as copy:
            file.seek(0)
            shutil.copyfileobj(file, copy)
            copy.flush()
            result = subprocess.run(program, stdin=copy, capture_output=True, timeout=LONGEST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(f"That picture takes more than {LONGEST_SECONDS} seconds to read. Make it smaller.") from None
    except OSError as error:
        raise Refusal(f"The host could not take the picture in: {error.strerror}.") from None
    if result.returncode == shrinking.REFUSED:
        raise Refusal(result.stdout.decode())
    if result.returncode:
        log.error("a portrait was not redrawn", status=result.returncode, cause=result.stderr[-300:])
        raise Refusal("That picture could not be read. Save it as a PNG or a JPEG, and try again.")
    return result.stdout
