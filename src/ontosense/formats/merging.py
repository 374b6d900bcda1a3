"""Makes one term of two statements of it, from one file or from two."""

from ontosense.records import Term


def joined(first: Term, other: Term) -> Term:
    """All that either says, each thing once. Where only one value fits, the first's stands."""
    both = Term(first.id)
    for field in Term.__struct_fields__:
        mine, theirs = getattr(first, field), getattr(other, field)
        if isinstance(mine, list):
            setattr(both, field, list(dict.fromkeys(mine + theirs)))
        else:
            setattr(both, field, mine and theirs if field == "recommended" else mine or theirs)
    return both
