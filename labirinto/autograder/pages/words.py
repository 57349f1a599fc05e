"""The templates' own text, kept in Python so that the catalogs' tools find it."""

from labirinto.common.language import ngettext


def counted(things: str, count: int) -> str:
    """A text that depends on how many things there are."""
    return {
        "ungraded": ngettext(
            "{count} student has no grade, and will get none in Moodle:",
            "{count} students have no grade, and will get none in Moodle:",
            count,
        ),
        "unseen": ngettext(
            "{count} student has a grade, but still needs a look:",
            "{count} students have a grade, but still need a look:",
            count,
        ),
    }[things].format(count=count)
