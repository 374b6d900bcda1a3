import subprocess

import pytest

from ontosense import Record, to_table


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_result_becomes_a_frame_with_a_row_for_each_hit_mention_or_match(clinic, library):
    def frame(result):
        return getattr(result, f"to_{library}")()

    found = clinic.search("Cataract", top=3)
    assert list(frame(found)["score"]) == [hit.score for hit in found.hits]
    mentions = frame(clinic.annotate("Cataracts but no ataxia"))
    assert list(mentions["assertion"]) == ["present", "absent"]
    assert list(frame(clinic.compare("D:1", "D:2"))["side"]) == ["A", "A", "B"]
    assert "assertion" in frame(clinic.annotate("nothing here")).columns


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_batch_is_one_frame_that_keeps_its_failures(clinic, library):
    queries = [Record("bad", terms=["HP:7777777"]), Record("good", terms=["Myopia"])]
    frame = getattr(to_table(clinic.search_many(queries, top=2)), f"to_{library}")()
    assert list(frame["query"]) == ["bad", "good", "good"]
    assert "HP:7777777" in frame["error"][0]


def test_a_notebook_gets_highlighted_text_in_which_markup_stays_text(clinic):
    page = clinic.annotate("<script>x</script> cataracts, no ataxia")._repr_html_()
    assert "<script>" not in page
    assert page.count("<mark") == 2
    assert 'line-through">ataxia</mark>' in page
    assert "<td>Lens disease</td>" in clinic.search("Cataract")._repr_html_()
    assert "<td>Lens disease</td>" in to_table(clinic.search_many(["Cataract"]))._repr_html_()


def test_bash_completes_commands_and_their_options(ontosense, tmp_path):
    (tmp_path / "completion").write_text(ontosense("completion", "bash").out)

    def completed(*words):
        script = (
            f"source completion; COMP_WORDS=(ontosense {' '.join(words)}); COMP_CWORD={len(words)};"
            "$(complete -p ontosense | awk '{print $(NF-1)}'); echo ${COMPREPLY[@]}"
        )
        run = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
        return run.stdout.split()

    assert completed("sea") == ["search"]
    assert completed("search", "--inh") == ["--inheritance"]
