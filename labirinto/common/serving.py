"""What the commands that open a page share: their two options, and serving until Ctrl-C."""

import webbrowser
from threading import Thread

import click
from click.decorators import FC
from flask import Blueprint

from labirinto.common.commands import WholeNumber
from labirinto.common.console import note, say
from labirinto.common.language import _
from labirinto.common.loopback import Server


def browser_options(command: FC) -> FC:
    """Add --no-browser and --port."""
    port = click.option(
        "--port",
        type=WholeNumber(),
        default=0,
        help=_("The port to use. By default, any free one."),
    )
    no_browser = click.option(
        "--no-browser", is_flag=True, help=_("Print the address, and open nothing.")
    )
    return no_browser(port(command))


def serve(pages: Blueprint, message: str, *, port: int = 0, no_browser: bool = False) -> None:
    """Print the pages' address and the message, open the browser, and serve until Ctrl-C."""
    with Server(pages, port) as server:
        say(server.url)
        note(message)
        if not no_browser:  # in a thread, since some browsers return only once they are closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
