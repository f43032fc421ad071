"""The names that people give to columns, and what a column's cells look like."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT = _words(
    "text texts sentence content body message review comment tweet document abstract description utterance question "
    "query post feedback response answer reviews comments messages sms verbatim headline phrase texte texto testo "
    "tekst kommentar commentaire comentario текст отзыв 文本 内容 本文 テキスト 텍스트 ข้อความ "
    "评论 評論 コメント レビュー 내용 ความคิดเห็น รีวิว"
)
LABEL = _words(
    "label labels class classes klasse classe clase etiqueta étiquette etichetta метка класс 标签 標籤 ラベル 라벨"
)
CATEGORY = _words(
    "category categories topic intent sentiment target tag tags cats theme emotion polarity classification group y gt "
    "truth community cluster club faction party genre kategorie catégorie categoría categoria thema категория 类别 "
    "分类 分類 類別 カテゴリ カテゴリー 분류 หมวด หมวดหมู่ ประเภท"
)
ID = _words("id ids key index idx no nr node nodeid vertex uid uuid row")
NAME = ("name", "displayname", "label", "title")  # the likeliest first
SOURCE = _words(
    "source from src fromnodeid sourceid fromid fromnode sourcenode start node1 vertex1 id1 von quelle origen origem"
)
TARGET = _words(
    "target to dst dest destination tonodeid targetid toid tonode targetnode end node2 vertex2 id2"
    " nach ziel destino cible"
)
PEERS = _words(  # an edge's end that is named by its relation to another of its own kind
    "friend follower followee followed following sender receiver recipient parent child citing cited manager colleague "
    "origin neighbour neighbor contact link ego alter caller callee friends neighbours neighbors head tail"
)
ENDS = PEERS | _words("person paper employee customer product item actor movie member page buyer seller")
RELATION = _words("type kind relation relationship predicate interaction interactiontype relationtype edgetype")
WEIGHT = ("weight", "weights", "w", "value", "strength", "count", "similarity")  # the likeliest first
ASIDE = _words("date time year created timestamp author user url notes note remarks")  # never taken for labels
# What tools record about a row or a vertex. It is never a guess for anything.
BOOKKEEPING = _words(
    "selected hidden locked grabbable selectable visible fixed suid sharedname timeset degree indegree outdegree "
    "weighteddegree eccentricity triangles annotator annotationid leadtime createdat updatedat updatedby innerid "
    "totalannotations cancelledannotations totalpredictions inputhash taskhash viewid sessionid annotatorid isbinary "
    "startdate enddate recordeddate ipaddress progress finished durationinseconds distributionchannel userlanguage "
    "collectorid split isselected highlighted expanded collapsed pinned grabbed pannable removed"
)
# Where a text came from. Such a column is the labels only if the user says so.
CIRCUMSTANCES = _words(
    "channel platform device browser source medium country city region state gender sex agent assignee status project"
)
TITLE = _words("title subject headline heading summary titel betreff titre objet titulo título asunto oggetto")
_OTHER = _words("subject summary rating score stars type weight value")
KNOWN = (TEXT | LABEL | CATEGORY | ID | set(NAME) | SOURCE | TARGET | ASIDE | _OTHER) - {"no", "y"}  # not answers

_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].{0,25})?")
# Scripts that are written without spaces, by the characters to a word: Han; kana; Thai, Lao, Burmese and Khmer.
_UNSPACED = {
    2: re.compile("[\u3400-\u9fff]"),
    3: re.compile("[\u3040-\u30ff]"),
    5: re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"),
}


def key(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name[:200]).casefold()) or name.strip()


def likeness(name: str, words: frozenset[str]) -> int:
    """2 if the name is one of the words, 1 if it is a short phrase with one of them (`reviewText`), or else 0."""
    if key(name) in words:
        return 2
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold())
    return int(len(parts) <= 3 and not words.isdisjoint(parts))


def known_names(cells: Sequence[str]) -> int:
    return sum(key(cell) in KNOWN for cell in cells[:100])


def is_number(cell: str) -> bool:
    return len(cell) < 50 and _NUMBER.fullmatch(cell.strip()) is not None


def word_count(cell: str) -> float:
    """An estimate in the scripts that are written without spaces."""
    rest, words = cell[:400], 0.0
    for length, script in () if rest.isascii() else _UNSPACED.items():
        rest, characters = script.subn(" ", rest)
        words += characters / length
    return max(words + len(rest.split()), len(cell[:400].split()))


@dataclass(frozen=True)
class Profile:
    """A column at a glance. `figures` is the share of numbers and dates, and `words` the median, in filled cells."""

    rows: int
    filled: int
    distinct: int
    figures: float
    words: float
    commonest: int = 0  # how often the commonest value stands
    nested: bool = False  # whether the cells are mostly JSON objects, or lists of lists

    @classmethod
    def of(cls, cells: Sequence[str]) -> Profile:
        filled = list(filter(None, map(str.strip, cells)))
        sample = filled[:: len(filled) // 200 + 1]
        if not sample:
            return cls(len(cells), 0, 0, 0.0, 0.0)
        figures = sum(is_number(cell) or bool(_DATE.fullmatch(cell)) for cell in sample) / len(sample)
        counts = Counter(filled)
        nested = 2 * sum(cell.startswith(('{"', '[{"', "[[", "{}")) for cell in sample) > len(sample)
        words = median(map(word_count, sample))
        return cls(len(cells), len(filled), len(counts), figures, words, max(counts.values()), nested)

    @property
    def repeats(self) -> bool:
        return self.distinct <= 0.67 * self.filled and self.filled > 0

    @property
    def is_prose(self) -> bool:
        return self.words >= 3 and self.figures < 0.5
