"""Damaged files through the scan, the prefilter and the index. For a long run, set UDQ_FUZZ_EXAMPLES=2000."""

import gzip
import io
import os
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from odd import BUYS, SELLS, TOKENS, seen, written
from trees import conllu

import udq
from udq.reading import parcels

PATTERNS = ['?x[form="Citroën"]', "?s nsubj buy", "?a =[nsubj|dep]=> ?b"]
SPACY = "Ann/PROPN/2/nsubj is/AUX/0/ROOT/be in/ADP/2/prep Rome/PROPN/3/pobj and/CCONJ/4/cc Pisa/PROPN/4/conj"
UD1 = "The/DET/2/det sale/NOUN/0/root of/ADP/4/case tea/NOUN/2/nmod and/CONJ/4/cc buy/VERB/4/conj it/PRON/6/dobj"
PLUS = (
    "# global.columns = FORM ID HEAD DEPREL UPOS LEMMA X:Y\n"
    "IBM\t1\t2\tnsubj\tPROPN\tIBM\t*\nbuys\t2\t0\troot\tVERB\tbuy\t*\n\n"
)
SEEDS = [text.encode() for text in (conllu(BUYS, SELLS), TOKENS, conllu(SPACY, BUYS), conllu(UD1), PLUS * 2)]
_PIECES = (
    "|\t|\n|\n\n|\r|\r\n| |\x00|\x0b|\x1c|\x85|\xa0|\u2028|\ufeff|\u0301|\ufffd|İ|ß|#|=|:|_|0|1|2|3|7|99|1-2|2-2|0.1|1.1|-|."
    "|99999999999|٣|ROOT|pobj|conj|OBJ|2:nsubj|SpaceAfter=No|TokenRange=9:x|# text = |# sent_id|# newdoc|# meta::a = "
)
PIECES = [*(piece.encode() for piece in _PIECES.split("|")), b"|", b"\xff", b"\xc3"]


def mutated(random):
    data = random.choice(SEEDS)
    for _ in range(random.randint(1, 5)):
        lines = data.split(b"\n")
        at, line, piece = random.randint(0, len(data)), random.randrange(len(lines)), random.choice(PIECES)
        fields = lines[line].split(b"\t")
        fields[random.randrange(len(fields))] = piece
        ways = [
            data[:at] + piece + data[at + random.randint(0, 2) :],
            b"\n".join([*lines[:line], b"\t".join(fields), *lines[line + 1 :]]),
            b"\n".join([*lines[:line], piece + lines[line], *lines[line + 1 :]]),
            b"\n".join([*lines[:line], random.choice(lines), *lines[line + random.randint(0, 1) :]]),
            data[:at] + random.choice([b"", *SEEDS]),
        ]
        data = random.choice(ways)
    return data


def read_alike(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    with patch.object(parcels, "keep_sentences", lambda chunk, _: chunk):
        scanned = seen(folder, PATTERNS, jobs=1)
    corpus = udq.Corpus(folder, jobs=1, on_problem=lambda _: None)
    assert seen(folder, PATTERNS, jobs=1) == scanned
    corpus.check()
    corpus.parse(io.BytesIO())
    tuples = written(corpus.triples(), "jsonl")
    corpus.index()
    assert seen(folder, PATTERNS, jobs=1, on_note=lambda _: None) == scanned
    assert written(corpus.triples(), "jsonl") == tuples


def damaged_files(random, count):
    packed = gzip.compress(mutated(random), mtime=0)
    files = {f"{number}.conllu": mutated(random) for number in range(count)}
    return files | {"cut.conllu.gz": packed[: random.randint(0, len(packed))]}


LONG_RUN = int(os.environ.get("UDQ_FUZZ_EXAMPLES", "0"))


@settings(max_examples=LONG_RUN or 4, derandomize=not LONG_RUN)
@given(st.randoms(use_true_random=True))
def test_damaged_files_read_alike_in_every_way(tmp_path_factory, random):
    read_alike(tmp_path_factory.mktemp("fuzz"), damaged_files(random, 25))


def test_an_archive_that_is_cut_in_its_first_sentence_is_reported_once(tmp_path):
    read_alike(tmp_path, {"cut.conllu.gz": gzip.compress(conllu(BUYS).encode().rstrip())[:-8]})


def test_a_replacement_character_in_a_broken_sentence_is_no_sign_of_another_encoding(tmp_path):
    broken = conllu(SELLS.replace("Ann", "\ufffd")).replace("\t0\troot", "\t9\troot")
    read_alike(tmp_path, {"a.conllu": (broken + conllu(BUYS)).encode()})


def test_a_value_that_ends_in_nul_is_a_value_of_its_own(write):
    corpus = udq.Corpus(write(conllu(BUYS, BUYS.replace("IBM", "IBM\0"), BUYS)))
    assert [match["s"].form for match in corpus.match("_ -[nsubj]-> ?s")] == ["IBM", "IBM\0", "IBM"]
