"""A graph's file is read as it states. Where it could mean two things, the user is asked."""

import io

import pytest
from scipy import sparse
from scipy.io import hb_write

from taco_lib.cli import main
from taco_lib.core.errors import InputError
from taco_lib.files import Question, read_graph, read_table
from tests.files.test_cases import CASES
from tests.files.test_graphs import edges_of, read

GRAPHS = CASES / "graphs"
CHAIN = [("ana", "bo"), ("bo", "cy"), ("cy", "di"), ("di", "eve"), ("eve", "fay")]


def data_of(source):
    return source.encode() if "\n" in source else GRAPHS / source


def outline(source, **options):
    graph = read_graph(data_of(source), **options).graph
    return len(graph), sorted(graph.edges()[2].tolist())


@pytest.mark.parametrize(
    ("source", "size", "weights"),
    [
        ("merged_edges.xlsx", 8, [1] * 6),
        ("out.two_mode", 8, [1] * 8),
        ("fortran.mtx", 3, [0.025, 300]),
        ("default_weight.gexf", 3, [1, 5]),
        ("hashtags.csv", 4, [1] * 4),
        ("temporal_dates.tsv", 6, [1] * 5),
        ("r_edges.txt", 6, [1, 3, 3, 3, 3]),
        ("from to weight\n1 a b 2\n2 b c 3\n", 3, [2, 3]),
        ('"a" "b"\n"a" 0 2\n"b" 2 0\n', 2, [2]),
        ("1 2 1289241911.5\n2 3 1289241941.25\n", 3, [1, 1]),
        ("a,b,10:15\nb,c,11:00\n", 3, [1, 1]),
        ("a,b,1\nb,c,2\nc,d,3\nd,e,4\n", 5, [1, 2, 3, 4]),
        ("a,b,1.125\nb,c,2\n", 3, [1.125, 2]),
        ('{"edges":\n[["a", "b", 1.125], ["b", "c", 750]]}', 3, [1.125, 750]),
        ("user_id,friend_id\n1,2\n2,3\n", 3, [1, 1]),
        ("user,film\n1,7\n2,7\n", 3, [1, 1]),
        ("a,b\n#a,c\nb,c\n", 3, [1, 1]),
        ("#my graph\na b\nb c\n", 3, [1, 1]),
        ('source,target,text\na,b,"One\n#two"\n# a remark\nb,c,three\n', 3, [1, 1]),
        ("1\t2\n" * 300 + "2 3\n", 3, [1, 300]),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_what_the_file_settles(source, size, weights):
    assert outline(source) == (size, weights)


@pytest.mark.parametrize(
    ("source", "option", "answers"),
    [
        ("ratings.csv", "two_mode", {True: (10, [1] * 10), False: (6, [1] * 6)}),
        ("weights.csv", "decimal", {"comma": (4, [750, 1250, 2500]), "point": (4, [1.25, 2.5, 750])}),
        ('a,b,"1,250"\nb,c,3\n', "decimal", {"comma": (3, [1.25, 3]), "point": (3, [3, 1250])}),
        (";a;b;c\na;0;1.250;0\nb;1.250;0;750\nc;0;750;0\n", "decimal", {"comma": (3, [750, 1250])}),
        ("sizes.txt", "header", {True: (4, [1] * 3), False: (4, [1] * 3)}),
        ("9 2\n1 2 5\n2 3 6\n", "header", {True: (3, [5, 6]), False: (4, [1, 5, 6])}),
        ("3\n2\n0 1\n1 2\n", "header", {True: (3, [1, 1])}),
        ("3\n0 1\n1 2\n", "header", {True: (3, [1, 1]), False: (4, [1, 1])}),
        ("Character,Ally\nJon,Sam\nSam,Arya\nArya,Jon\n", "header", {True: (3, [1] * 3), False: (5, [1] * 4)}),
        ("temporal.txt", "weight_attribute", {"none": (6, [1] * 5), "weight": (6, [2797, 3304, 4523, 7926, 8061])}),
        ("a b 2004\nb c 1999\n", "weight_attribute", {"none": (3, [1, 1])}),
        ("tag,user\n#metoo,anna\nnews,ben\n", "comments", {False: (4, [1, 1])}),
        ("#metoo anna\n#timesup anna\n", "comments", {False: (3, [1, 1])}),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_what_it_does_not_settle(source, option, answers):
    with pytest.raises(Question) as raised:
        outline(source)
    assert raised.value.option == option
    assert {answer: outline(source, **{option: answer}) for answer in answers} == answers


def test_the_command_names_the_flag_and_takes_it(capsys):
    command = ["label", str(GRAPHS / "ratings.csv"), "--seeds", str(GRAPHS / "ratings_seeds.csv"), "--next=1"]
    assert main(command) == 2
    assert "Set --two-mode to 'yes' or 'no'" in capsys.readouterr().err
    assert main([*command, "--two-mode=yes"]) == 0
    assert "among 10 vertices" in capsys.readouterr().err


def test_a_seeds_heading_says_which_kind_of_vertex_it_means():
    for heading, name in (("id", "1"), ("userId", "1"), ("MovieID", "movieid 1")):
        assert read_graph(GRAPHS / "ratings.csv", two_mode=True, seeds=f"{heading},label\n1,x".encode()).seeds == {
            name: "x"
        }


def test_links_that_give_the_rows_of_the_nodes_file():
    nodes = (GRAPHS / "d3_nodes_r.csv").read_text()
    for text in (nodes, "\n".join(line.partition(",")[2] for line in nodes.splitlines())):
        assert sorted(edges_of(read_graph(GRAPHS / "d3_links.csv", nodes=text.encode()))) == CHAIN
    with pytest.raises(InputError, match="edges count from 0, but the column 'id' counts from 1"):
        read_graph(GRAPHS / "d3_links.csv", nodes=f"id{nodes}".encode())
    assert edges_of(read("from,to\n1,2\n", nodes=b"name,group\nana,x\nbo,y\n")) == {("ana", "bo"): 1}


def test_names_and_classes_in_xml():
    declared = (GRAPHS / "latin2.graphml").read_bytes()
    for data in (declared, declared.decode("latin2").encode()):
        assert read_graph(data).display_names == ["Győr", "Pécs"]
    assert read_graph(GRAPHS / "yed.graphml", seeds=GRAPHS / "yed_seeds.csv").seeds == {"n2": "red", "n5": "blue"}
    assert read_graph(GRAPHS / "nx_nan.graphml").seeds == {"ana": "red", "fay": "blue"}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("hash_line.gv", "DOT"),
        ("vosviewer.json", "VOSviewer"),
        ("../tables/library.ris", "RIS"),
        ("@article{doe2010,\n  title = {Soup}\n}\n", "BibTeX"),
        ("PMID- 1\nTI  - Soup\n", "PubMed"),
        ("graph TD\n a --> b\n", "Mermaid"),
        ("<urn:a> <urn:knows> <urn:b> .\n", "RDF"),
        ("((a:1,b:2),c);\n", "Newick"),
    ],
)
@pytest.mark.parametrize("reader", [read_graph, read_table])
def test_other_formats_are_refused_by_name(source, name, reader):
    with pytest.raises(InputError, match=f"{name}.* cannot be read. Export"):
        reader(data_of(source))


def test_a_symmetric_harwell_boeing_file_is_refused_for_that():
    hb_write(text := io.StringIO(), sparse.csc_array([[0, 0], [2.0, 0]]))
    with pytest.raises(InputError, match=r"type RSA, and symmetric.*Matrix Market"):
        read(text.getvalue().replace("RUA", "RSA"))


def test_a_sparse6_file_with_a_foreign_character_is_refused():
    with pytest.raises(InputError, match="damaged"):
        read(">>sparse6<<:KcALOBH?Gk@s'?`RpC")


def test_minus_one_in_a_file_of_seeds_is_a_question_that_can_be_answered():
    seeds = b"id,label\na,0\nb,-1\nc,-1\nd,1\n"
    with pytest.raises(Question, match="Set blank to"):
        read("a,b\nb,c\nc,d\n", seeds=seeds)
    assert read("a,b\nb,c\nc,d\n", seeds=seeds, blank="-1").seeds == {"a": "0", "d": "1"}
