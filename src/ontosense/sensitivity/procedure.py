"""The study from end to end: check, simulate, measure noise, decay, write."""

from pathlib import Path

from ontosense.arrays import Ragged
from ontosense.corpus import Corpus
from ontosense.progress import Advance, progress
from ontosense.sensitivity.curves import Curve, decay_curves
from ontosense.sensitivity.folder import Folder
from ontosense.sensitivity.noise import random_queries, thresholds
from ontosense.sensitivity.options import StudyOptions
from ontosense.sensitivity.simulation import Simulation, permuted, sampled
from ontosense.sensitivity.study import COLUMNS, Study
from ontosense.similarity import Method


def run_study(corpus: Corpus, options: StudyOptions, out: Path | None = None) -> Study:
    """Run the study and, given `out`, write its table, figures and report there.

    Whatever is wrong with the options or the folder is an `InputError` before any work starts.
    """
    profiles = sampled(corpus, options)
    folder = None if out is None else Folder.for_study(Path(out), corpus, options)
    runs = len(options.sizes) * (len(options.methods) + len(options.decays))
    what = f"Studying {len(profiles):,} items"
    with progress(what, runs * len(profiles), announce=True) as advance:
        database = permuted(profiles, options.random_for("permutation"))
        curves = [
            curve
            for size in options.sizes
            for curve in _curves_of_size(corpus, database, size, options, advance)
        ]
    curves.sort(key=lambda it: (options.decays.index(it.decay), options.methods.index(it.method)))
    study = Study(options, corpus.ontology.resources, len(profiles), len(profiles.values), curves)
    if folder:
        with progress("Drawing the figures", None):
            folder.write(_files(study))
    return study


def _curves_of_size(
    corpus: Corpus, database: Ragged, size: int, options: StudyOptions, advance: Advance
) -> list[Curve]:
    simulation = Simulation.from_profiles(corpus, database, size, options)
    queries = random_queries(simulation.database, size, options.seed)
    noise = {
        method: thresholds(Method.parse(method), queries, simulation.database, advance)
        for method in options.methods
    }
    curves = []
    for decay in options.decays:
        curves += decay_curves(simulation, decay, noise, options.random_for(f"{decay} {size}"))
        advance(len(database))
    return curves


def _files(study: Study) -> dict[str, bytes]:
    from ontosense.sensitivity.figures import figures_of
    from ontosense.sensitivity.report import report

    lines = (
        "\t".join(f"{cell:.7g}" if isinstance(cell, float) else str(cell) for cell in row) + "\n"
        for row in (COLUMNS, *study.rows())
    )
    figures = figures_of(study)
    files = {"decay.tsv": "".join(lines).encode(), "report.html": report(study, figures).encode()}
    for figure in figures:
        files |= {f"figure{figure.number}.{kind}": data for kind, data in figure.images.items()}
    return files
