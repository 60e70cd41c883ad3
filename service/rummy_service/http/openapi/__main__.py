"""What `make openapi` runs."""

import sys
from pathlib import Path

from rummy_service.http.openapi.document import document_text

Path(sys.argv[1]).write_text(document_text(), encoding="utf-8")
