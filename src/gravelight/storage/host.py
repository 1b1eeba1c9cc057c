"""What the machine under Python can do."""

import sys

# A published page has no threads, signals or file locks. It needs no locks either, since the
# browser's storage takes writes from one tab at a time.
IN_A_PAGE = sys.platform == "emscripten"
