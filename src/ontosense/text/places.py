"""Patterns for the parts of a postal address."""


def _any_of(names: str) -> str:
    return "(?:" + "|".join(name.strip() for name in names.split(",")) + ")"


STATE = (
    "A[BKLRZ]|BC|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKNR]|PA|QC|RI"
    "|S[CD]|T[NX]|U[KST]|V[AT]|W[AIVY]"
)
COUNTRY = _any_of("""
    Argentina, Australia, Austria, Belgium, Brazil, Bulgaria, Canada, Chile, China, Colombia,
    Croatia, Cuba, Czech Republic, Czechia, Denmark, Egypt, England, Estonia, Finland, France,
    Germany, Greece, Hungary, Iceland, India, Indonesia, Iran, Ireland, Israel, Italy, Japan, Kenya,
    Korea, Latvia, Lithuania, Luxembourg, Malaysia, Mexico, Netherlands, New Zealand, Nigeria,
    Norway, Pakistan, Poland, Portugal, Romania, Russia, Saudi Arabia, Scotland, Serbia, Singapore,
    Slovakia, Slovenia, South Africa, South Korea, Spain, Sweden, Switzerland, Taiwan, Thailand,
    Turkey, UK, Ukraine, United Kingdom, United States, USA, Vietnam, Wales
""")
ANY_TOWN = r"(?:[A-ZÀ-Þ][a-zß-ÿ]+[.-]? ?){1,3}"
"""Capitalised words, which only their setting shows to be a town."""

_STARTS = _any_of("San, Santa, Los, Las, La, El, Palo, Fort, Port, Mount, Saint, St\\., Lake")
_ENDS = _any_of("City, Park, Beach, View, Valley, Hills?, Springs?, Falls, Harbor, Creek, Grove")
_CITIES = _any_of("""
    Ann Arbor, Atlanta, Austin, Baltimore, Berkeley, Bethesda, Boston, Cambridge, Chicago, Dallas,
    Denver, Detroit, Houston, Irvine, London, Madison, Miami, Minneapolis, Montreal, New Haven,
    New Orleans, New York, Oakland, Pasadena, Philadelphia, Phoenix, Portland, Sacramento, Seattle,
    Stanford, Toronto, Vancouver
""")
PLAIN_TOWN = (
    rf"\b(?:{_STARTS} [A-Z][a-z]+|[A-Z][a-z]+(?: {_ENDS}|ville|burgh?|town|ngton|field)|{_CITIES})"
)
"""A name that is a town's wherever it stands, unlike the "Breast" of "Breast CA"."""
