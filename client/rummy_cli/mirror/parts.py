"""What the steps of a run share."""

from dataclasses import dataclass

from rummy_cli.mirror.findings import Findings
from rummy_cli.mirror.folder import Folder
from rummy_cli.mirror.messages import say
from rummy_cli.mirror.server import Server
from rummy_cli.mirror.shelf import Shelf
from rummy_cli.mirror.trust import Trust
from rummy_cli.progress import Show


@dataclass
class Parts:
    folder: Folder
    server: Server
    trust: Trust
    shelf: Shelf
    findings: Findings
    show: Show
    is_finished: bool = True

    def leave_unfinished(self, why: object) -> None:
        """Say what could not be checked. The rest of the run goes on."""
        self.is_finished = False
        say(str(why), "UNFINISHED")
