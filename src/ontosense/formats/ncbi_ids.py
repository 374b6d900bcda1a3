"""The ids of an annotation in BioC or PubTator, which NCBI's tools write without their prefix."""

import re

_PREFIXES = {
    **dict.fromkeys(("gene", "ncbigene", "familyname", "geneorgeneproduct"), "NCBIGene"),
    **dict.fromkeys(("species", "ncbitaxonomy"), "NCBITaxon"),
    "omim": "OMIM",
    "chebi": "CHEBI",
}
_NO_ID = ("", "-", "-1", "none", "null")
_BETWEEN = re.compile(r"[|;,\s]+|\+(?=[CD]\d{6}|(?i:OMIM|MESH):)")
_SPECIES = re.compile(r"\(Tax:\d+\)|;NCBITaxID:\d+")
"""What follows a gene or a cell line, and is no reading of the mention."""


def curies(given: str, *kinds: str) -> list[str]:
    """The kinds are the annotation's type, and the key that the ids stand under.

    >>> curies("D007674|-1|C0854135", "Disease"), curies("50489;9564", "NCBI Gene")
    (['MESH:D007674', 'UMLS:C0854135'], ['NCBIGene:50489', 'NCBIGene:9564'])
    """
    words = [re.sub("[ _]", "", kind.casefold()) for kind in kinds]
    if any(re.search("mutation|variant|snp|tmvar", word) for word in words):
        return [given] if given.casefold() not in _NO_ID else []  # One id, with | and ; in it.
    prefix = next((_PREFIXES[word] for word in words if word in _PREFIXES), "")
    ids = []
    for part in _BETWEEN.split(_SPECIES.sub("", given)):
        if re.fullmatch(r"[CD]\d{6}(\d{3})?", part):
            ids.append(f"MESH:{part}")
        elif re.fullmatch(r"C\d{7}", part):
            ids.append(f"UMLS:{part}")
        elif part.casefold() not in _NO_ID:
            ids.append(f"{prefix}:{part}" if prefix and part.isdigit() else part)
    return ids
